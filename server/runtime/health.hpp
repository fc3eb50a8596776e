#pragma once

#include <span>

#include "net/http_port.hpp"
#include "runtime/zone_runner.hpp"

namespace passerby::runtime {

/// The answer to `/healthz`: 200 while every zone ticks, and 503 if one has stalled.
net::HttpResponse health_report(std::span<const ZoneStatus> zones, bool store_is_failing,
                                net::Clock::time_point now);

}  // namespace passerby::runtime
