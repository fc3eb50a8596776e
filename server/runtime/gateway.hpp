#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <deque>
#include <map>
#include <mutex>
#include <optional>

#include "bus/bus.hpp"
#include "net/game_port.hpp"
#include "runtime/clearances.hpp"
#include "runtime/doorman.hpp"
#include "runtime/zone_runner.hpp"

namespace passerby::runtime {

/// Knows who each connection is and which zone has them, and routes their messages there.
/// A client keeps its socket as it moves between zones. It all happens on the network thread.
class Gateway : net::ClientHandler {
 public:
  /// Stored orders name connections, so the ids from `first_id` on must never have been used before.
  Gateway(net::EventLoop& network, const net::Listening& listening, const net::Limits& limits,
          ConnectionId first_id, Clearances clearances, Doorman& doorman, bus::Bus& bus, Log& log);

  /// From any thread, before the zone starts.
  void add_zone(const std::string& name, ZoneRunner& zone);

  /// From any thread. Faults beyond twenty in a second are dropped.
  void tell_everyone(wire::ServerMessage message);

  /// For what follows `/gm` in the chat of an account that has a role.
  using StaffListener =
      std::function<void(ConnectionId, const std::string& name, store::Role, std::string_view line)>;
  void pass_staff_lines_to(StaffListener listener) { staff_listener_ = std::move(listener); }

  /// Closes the account's connections. False if it has none.
  bool dismiss(AccountId account, std::string_view code, std::string_view message);

  [[nodiscard]] Clearances& clearances() { return clearances_; }
  [[nodiscard]] std::int64_t logins() const { return logins_; }
  [[nodiscard]] net::GamePort& port() { return port_; }
  [[nodiscard]] Outlet outlet() { return {deliveries_, port_}; }

 private:
  /// From the first question to the doorman on. A connection is paused until it has its answer, or its zone.
  struct Session {
    std::optional<AccountId> account;
    ZoneRunner* zone = nullptr;
    /// Of the character.
    std::string name;
  };

  void on_message(ConnectionId connection, const wire::ClientMessage& message,
                  std::string_view bytes) override;
  void on_close(ConnectionId connection, std::string_view reason) override;
  /// True if it goes no further.
  bool intercept_speech(ConnectionId connection, const Session& session, const wire::ClientMessage& message);
  void ask_doorman(ConnectionId connection, const wire::ClientMessage& request);
  void on_verdict(ConnectionId connection, const Doorman::Verdict& verdict);
  void on_envelope(const records::Envelope& envelope);

  Clearances clearances_;
  StaffListener staff_listener_;
  std::int64_t logins_ = 0;
  Doorman& doorman_;
  bus::Bus& bus_;
  Log& log_;
  std::map<std::string, ZoneRunner*> zones_;
  boost::unordered_flat_map<ConnectionId, Session> sessions_;
  /// Packets and envelopes share one queue, so that nothing overtakes a zone's last packet or its welcome.
  net::SerialQueue deliveries_;
  net::GamePort port_;
  /// The latest since the last reload, for those who log in later.
  std::deque<wire::ServerMessage> faults_;
  std::mutex broadcast_mutex_;
  net::Pace broadcast_pace_{20};
};

}  // namespace passerby::runtime
