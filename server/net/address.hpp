#pragma once

#include <cstdint>
#include <string>

namespace passerby::net {

struct Address {
  std::string host;
  /// To listen on, 0 picks a free one.
  std::uint16_t port = 0;

  [[nodiscard]] std::string to_string() const {
    const bool is_ipv6 = host.find(':') != std::string::npos;
    return (is_ipv6 ? '[' + host + ']' : host) + ':' + std::to_string(port);
  }
};

}  // namespace passerby::net
