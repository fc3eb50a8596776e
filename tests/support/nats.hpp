#pragma once

#include <csignal>
#include <memory>

#include "support/process.hpp"

namespace passerby::test {

/// A real NATS server of its own, on a free loopback port.
class Nats {
 public:
  explicit Nats(const std::string& configuration = "") {
    configure(configuration);
    start();
  }

  /// For the next start, or SIGHUP.
  void configure(const std::string& configuration) const { folder_.write("nats.conf", configuration + '\n'); }

  [[nodiscard]] std::string address() const { return "127.0.0.1:" + port_; }
  [[nodiscard]] std::string url() const { return "nats://" + address(); }
  [[nodiscard]] pid_t id() const { return server_->id(); }

  /// Returns when it takes connections, on the port that it had before.
  void start() {
    server_ = std::make_unique<Process>(std::vector<std::string>{
        "nats-server", "--config", folder_.path("nats.conf"), "--addr", "127.0.0.1", "--port", port_});
    await("NATS to start", [this] {
      if (server_->has_ended()) throw std::runtime_error("nats-server did not start: " + server_->err());
      return server_->err().find("Server is ready") != std::string::npos;
    });
    const std::string log = server_->err();
    constexpr std::string_view before_port = "connections on 127.0.0.1:";
    port_ = std::to_string(std::stoi(log.substr(log.find(before_port) + before_port.size())));
  }

  void crash() { server_->stop(SIGKILL); }

 private:
  TempDir folder_;
  /// NATS takes this for any free one.
  std::string port_ = "-1";
  std::unique_ptr<Process> server_;
};

}  // namespace passerby::test
