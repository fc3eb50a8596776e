#pragma once

#include "net/http_port.hpp"
#include "runtime/monitoring/status.hpp"

namespace passerby::runtime {

/// The answer to `/healthz`: 200 while every zone ticks, and 503 if one has stalled.
net::HttpResponse health_report(const ServerStatus& server);
/// The same without the figures, for anyone to see.
net::HttpResponse bare_health_report(const ServerStatus& server);
/// The answer to `/readyz`: 200 while players can log in.
net::HttpResponse readiness_report(const ServerStatus& server);

}  // namespace passerby::runtime
