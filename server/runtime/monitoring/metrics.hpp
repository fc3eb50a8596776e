#pragma once

#include "net/http_port.hpp"
#include "runtime/monitoring/status.hpp"

namespace passerby::runtime {

/// The answer to `/metrics`, for Prometheus.
net::HttpResponse metrics_report(const ServerStatus& server);

}  // namespace passerby::runtime
