#pragma once

#include <span>

#include "net/http_port.hpp"
#include "runtime/zone_runner.hpp"

namespace passerby::runtime {

struct ServerStatus {
  bool store_is_failing = false;
  std::int64_t reloads = 0;
  std::int64_t reloads_refused = 0;
};

/// The answer to `/healthz`: 200 while every zone ticks, and 503 if one has stalled.
net::HttpResponse health_report(std::span<const ZoneStatus> zones, const ServerStatus& server,
                                net::Clock::time_point now);

}  // namespace passerby::runtime
