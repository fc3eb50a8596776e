#pragma once

#include <memory>

#include "protocol/client/client.hpp"
#include "support/player.hpp"

namespace passerby::test {

constexpr const char* ticket_secret = "a secret that is long enough to be allowed";

/// A player on a real socket, through the client library. It reads only while the test waits on it.
class RemotePlayer : public Player {
 public:
  explicit RemotePlayer(std::uint16_t port, wire::Form form = wire::Form::binary);
  ~RemotePlayer() override;

  void send(const wire::ClientMessage& message) override;
  void until(const std::string& what, const std::function<bool()>& condition) override;

  /// Both use one fixed password, and wait for the welcome.
  wire::Welcome sign_up(const std::string& name);
  wire::Welcome log_in(const std::string& name);

  /// With `ticket_secret`, and without waiting.
  void log_in_by_ticket(const std::string& name);

  /// Handles what has arrived, without waiting.
  void poll();

  [[nodiscard]] bool is_closed() const { return closed_; }
  void until_closed() {
    until("the connection to close", [this] { return closed_; });
  }

 private:
  std::unique_ptr<boost::asio::io_context> context_;
  client::Client client_;
  bool closed_ = false;
};

}  // namespace passerby::test
