#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "net/connections.hpp"
#include "net/pace.hpp"
#include "net/transport.hpp"
#include "protocol/json_translator.hpp"
#include "protocol/messages.hpp"

namespace passerby::net {

/// One client, however it is connected: bytes in to messages, and frames out to bytes, within the limits.
class Connection : public Transport::Reader, public std::enable_shared_from_this<Connection> {
 public:
  /// What all of a loop's connections have in common, scratch space included.
  struct Shared {
    EventLoop& loop;
    Limits limits;
    ClientHandler& handler;
    std::function<void(ConnectionId)> forget;
    wire::ClientMessage message;
    std::string incoming;
    std::string outgoing;
    wire::JsonTranslator translator;
    /// A count for the pacer.
    std::size_t writes = 0;
  };

  Connection(ConnectionId id, std::shared_ptr<Transport> transport, const IpAddress& address, Shared& shared);

  void start() { read(); }
  /// Instead: waits to learn the client's form, and tells it why it cannot stay. The handler never hears of
  /// it.
  void turn_away(const Rejection& rejection);
  [[nodiscard]] const IpAddress& address() const { return address_; }
  /// What `send_frames` will read.
  void prefetch() const {
    __builtin_prefetch(&form_);
    __builtin_prefetch(&held_);
    transport_->prefetch();
  }
  /// After any that are held.
  void send_frames(std::string_view frames);
  /// They go with the next write, or at once if many are held.
  void hold_frames(std::string_view frames, Clock::time_point now);
  void release_held() { write_frames({}); }
  [[nodiscard]] std::optional<Clock::time_point> held_since() const {
    return held_.empty() ? std::nullopt : std::optional(held_since_);
  }
  void send_message(const wire::ServerMessage& message);
  void pause() { paused_ = true; }
  void resume();
  void resume_after_next_send() { resumes_on_send_ = paused_; }
  void penalise(Clock::duration time) { pace_.book(Clock::now(), time); }
  void mark_logged_in();
  [[nodiscard]] bool is_open() const { return state_ == State::open; }
  [[nodiscard]] bool is_logged_in() const { return logged_in_; }
  void dismiss(std::string_view code, const Phrase& message);
  void check_deadline(Clock::time_point now);

 private:
  enum class State : std::uint8_t {
    open,
    /// The last words are on their way. Closing with input unread would reset the connection and lose them.
    parting,
    closed,
  };

  void read();
  void on_read(const ErrorCode& error, std::size_t size) override;
  void digest();
  [[nodiscard]] std::optional<wire::Form> take_opening(std::string_view& bytes) const;
  bool take_message(std::string_view& bytes, Clock::time_point now);
  void deliver(std::string_view frame, wire::Form form);

  void write_frames(std::string_view frames);
  void write(std::string_view bytes);
  void report_when_caught_up();

  void leave(std::string_view reason);
  void close(std::string_view reason);

  ConnectionId id_;
  std::shared_ptr<Transport> transport_;
  Shared& shared_;
  State state_ = State::open;
  bool reading_ = false;
  bool paused_ = false;
  bool resumes_on_send_ = false;
  bool logged_in_ = false;
  const Rejection* rejection_ = nullptr;
  std::optional<wire::Form> form_;
  /// Of frames, since the handler was last promised an `on_caught_up`.
  std::uint32_t unreported_bytes_ = 0;
  std::string held_;
  Clock::time_point held_since_;
  Clock::time_point deadline_;
  Pace pace_;
  /// Made only for a client that needs it.
  std::unique_ptr<Timer> throttle_;
  /// For the translator.
  std::uint32_t rate_ = 0;
  IpAddress address_;
  std::string received_;
  std::array<char, 512> chunk_{};
};

}  // namespace passerby::net
