#pragma once

#include <memory>
#include <string>

#include "protocol/client/client.hpp"

namespace passerby::client {

/// A player's session, which outlasts its connections: when one is lost, it logs in again as the same
/// character. It keeps the session's token for that, and never a password. It works, and calls back, on the
/// one thread that runs its context.
class Session {
 public:
  /// `login` is a registration or any kind of login. Each return begins with a `welcome`. `on_close` is
  /// called only when it gives up: the first login fails, or the session is ended or replaced.
  Session(boost::asio::io_context& context, const Endpoint& server, const wire::ClientMessage& login,
          Client::Callbacks callbacks, wire::Form form = wire::Form::binary);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  /// No callback follows.
  ~Session();

  /// False if there is no connection. A command is never sent later or twice.
  bool send(const wire::ClientMessage& message);

  /// For `command::resume`, the next time that the program runs. Empty before the login and after a logout.
  [[nodiscard]] const std::string& token() const;

 private:
  class State;
  std::shared_ptr<State> state_;
};

}  // namespace passerby::client
