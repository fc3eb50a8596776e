#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "base/ids.hpp"
#include "base/phrase.hpp"
#include "net/address_quota.hpp"
#include "net/event_loop.hpp"
#include "net/peer.hpp"
#include "net/transport.hpp"
#include "protocol/wire.hpp"

namespace passerby::net {

struct Limits {
  /// A longer message closes the connection.
  std::size_t message_bytes;
  /// A faster client is read more slowly, after a burst of two seconds' worth. Nothing is lost.
  std::int64_t commands_per_second;
  std::chrono::seconds login_timeout;
  std::chrono::seconds idle_timeout;
  /// How often packets come, and for how long one that can wait may be held when the loop is busy.
  Clock::duration tick;
  Clock::duration longest_hold;
};

class ClientHandler {
 public:
  virtual ~ClientHandler() = default;

  /// `bytes` is the message in binary, whichever form it came in.
  virtual void on_message(ConnectionId connection, const wire::ClientMessage& message,
                          std::string_view bytes) = 0;
  /// The connection was given much to send, and the kernel has now taken it all.
  virtual void on_caught_up(ConnectionId connection) = 0;
  /// In the client's language.
  [[nodiscard]] virtual std::string wording_for(ConnectionId connection, PhraseView reason) = 0;
  /// Once for each connection, and never from within a call to the port.
  virtual void on_close(ConnectionId connection, std::string_view reason) = 0;
};

/// Why a client cannot stay.
struct Rejection {
  const char* code;
  PhraseView message;
};

/// A client at the door.
struct Arrival {
  ConnectionId id;
  std::shared_ptr<Transport> transport;
  IpAddress address;
  AddressQuota::Share share;
  /// If it is set, they are told this and no more.
  const Rejection* rejection = nullptr;
};

/// Whole binary frames for one client.
struct Packet {
  ConnectionId connection;
  std::string_view frames;
  bool can_wait = false;
};

/// The game clients of one loop, in either wire form. It is used on that loop.
/// A connection that is gone may still be named; nothing happens then.
class Connections {
 public:
  Connections(EventLoop& loop, const Limits& limits, ClientHandler& handler);
  ~Connections();

  void open(Arrival arrival);

  /// All zeros if it is gone.
  [[nodiscard]] IpAddress address_of(ConnectionId connection) const;

  /// False also once it has been dismissed.
  [[nodiscard]] bool is_open(ConnectionId connection) const;

  /// All that one client is sent arrives in order, whatever waits.
  void send(std::span<const Packet> packets);
  void send(ConnectionId connection, const wire::ServerMessage& message);

  void send_to_all_logged_in(const wire::ServerMessage& message);

  /// Leaves the client's further messages unread until `resume`.
  void pause(ConnectionId connection);
  void resume(ConnectionId connection);
  /// Resumes once frames have been sent, so that no reply overtakes them.
  void resume_after_next_send(ConnectionId connection);

  /// Counts this time against the client's pace, as if it had sent that many commands.
  void penalise(ConnectionId connection, Clock::duration time);

  /// From now on the idle time-out applies, and not the one for logging in.
  void mark_logged_in(ConnectionId connection);

  /// Sends an error, and closes.
  void dismiss(ConnectionId connection, std::string_view code, const Phrase& message);
  void dismiss_all(std::string_view code, const Phrase& message);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace passerby::net
