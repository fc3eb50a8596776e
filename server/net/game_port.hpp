#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>

#include "base/ids.hpp"
#include "net/acceptor.hpp"
#include "net/event_loop.hpp"
#include "protocol/wire.hpp"

namespace passerby::net {

struct Limits {
  /// Beyond this, a new connection is told to try again, and closed.
  std::size_t connections;
  /// A longer message closes the connection.
  std::size_t message_bytes;
  /// A faster client is read more slowly, after a burst of two seconds' worth. Nothing is lost.
  std::int64_t commands_per_second;
  std::chrono::seconds login_timeout;
  std::chrono::seconds idle_timeout;
};

class ClientHandler {
 public:
  virtual ~ClientHandler() = default;

  /// `bytes` is the message in binary, whichever form it came in.
  virtual void on_message(ConnectionId connection, const wire::ClientMessage& message,
                          std::string_view bytes) = 0;
  /// Once for each connection, and never from within a call to the port.
  virtual void on_close(ConnectionId connection, std::string_view reason) = 0;
};

/// Game clients, in either wire form: those of its TCP port, and those that it adopts.
/// It is used on its loop's one thread.
/// A connection that is gone may still be named; nothing happens then.
class GamePort {
 public:
  /// Throws `std::runtime_error` if the address cannot be listened on.
  GamePort(EventLoop& loop, const Listening& listening, const Limits& limits, ConnectionId first_id,
           ClientHandler& handler);
  ~GamePort();

  struct Counts {
    std::size_t open;
    /// Since the start.
    std::int64_t turned_away;
  };

  [[nodiscard]] Address address() const;
  [[nodiscard]] Counts counts() const;

  /// For a client that came some other way, such as by WebSocket.
  void adopt(std::shared_ptr<Channel> channel);

  /// The client's IP address; empty if it is gone.
  [[nodiscard]] std::string peer(ConnectionId connection) const;

  /// Takes whole binary frames.
  void send(ConnectionId connection, std::string_view frames);
  void send(ConnectionId connection, const wire::ServerMessage& message);

  void send_to_all_logged_in(const wire::ServerMessage& message);

  /// Leaves the client's further messages unread until `resume`.
  void pause(ConnectionId connection);
  void resume(ConnectionId connection);
  /// Resumes once frames have been sent, so that no reply overtakes them.
  void resume_after_next_send(ConnectionId connection);

  /// From now on the idle time-out applies, and not the one for logging in.
  void mark_logged_in(ConnectionId connection);

  /// Sends an error, and closes.
  void dismiss(ConnectionId connection, std::string_view code, std::string_view message);
  void dismiss_all(std::string_view code, std::string_view message);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace passerby::net
