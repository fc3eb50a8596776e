#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "support/process.hpp"

namespace passerby::test {

/// The real daemon, on free loopback ports.
class Server : public Process {
 public:
  /// Returns when players can join. Throws if it ends instead.
  Server(const std::string& game, const std::string& data, std::vector<std::string> environment = {});

  [[nodiscard]] std::uint16_t port() const { return port_; }
  [[nodiscard]] std::uint16_t http_port() const { return http_port_; }

  /// The whole response, headers included.
  [[nodiscard]] std::string http(const std::string& request_line) const;
  /// The same from the admin port. `head` is the request line, and any headers.
  [[nodiscard]] std::string admin_http(const std::string& head, const std::string& body = "") const;
  /// Of a probe, from the admin port.
  [[nodiscard]] std::string http_body(const std::string& path) const;
  /// Runs `passerby ctl` on it.
  [[nodiscard]] Result ctl(std::vector<std::string> words) const;
  void await_log(const std::string& part) const;
  /// From /healthz.
  [[nodiscard]] std::int64_t figure(const std::string& zone, const std::string& name) const;
  [[nodiscard]] std::int64_t figure(const std::string& name) const;

 private:
  [[nodiscard]] std::int64_t health_at(const std::string& json_pointer) const;

  std::string data_;
  std::uint16_t port_ = 0;
  std::uint16_t http_port_ = 0;
};

/// Waits for a process to print `ready`, and gives the port that follows `label` on that line.
std::uint16_t announced_port(Process& process, const std::string& label);

}  // namespace passerby::test
