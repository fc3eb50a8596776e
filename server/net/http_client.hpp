#pragma once

#include <chrono>
#include <string>
#include <utility>
#include <vector>

#include "net/http_port.hpp"

namespace passerby::net {

struct HttpPost {
  Address server;
  std::string path;
  std::vector<std::pair<std::string, std::string>> headers;
  std::string json;
};

/// Blocks. Throws `std::runtime_error`, with the cause alone, if no answer comes in time.
HttpResponse send_post(const HttpPost& post, std::chrono::seconds patience);

}  // namespace passerby::net
