#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <deque>
#include <map>
#include <mutex>
#include <optional>

#include "bus/bus.hpp"
#include "net/game_port.hpp"
#include "runtime/doorman.hpp"
#include "runtime/zone_runner.hpp"

namespace passerby::runtime {

/// Knows who each connection is and which zone has them, and routes their messages there.
/// A client keeps its socket as it moves between zones. It all happens on the network thread.
class Gateway : net::ClientHandler {
 public:
  /// Stored orders name connections, so the ids from `first_id` on must never have been used before.
  Gateway(net::EventLoop& network, const net::Listening& listening, const net::Limits& limits,
          ConnectionId first_id, Doorman& doorman, bus::Bus& bus, Log& log);

  /// From any thread, before the zone starts.
  void add_zone(const std::string& name, ZoneRunner& zone);

  /// From any thread. Faults beyond twenty in a second are dropped.
  void tell_everyone(wire::ServerMessage message);

  [[nodiscard]] net::GamePort& port() { return port_; }
  [[nodiscard]] Outlet outlet() { return {deliveries_, port_}; }

 private:
  /// From the first question to the doorman on. A connection is paused until it has its answer, or its zone.
  struct Session {
    std::optional<AccountId> account;
    ZoneRunner* zone = nullptr;
  };

  void on_message(ConnectionId connection, const wire::ClientMessage& message,
                  std::string_view bytes) override;
  void on_close(ConnectionId connection, std::string_view reason) override;
  void ask_doorman(ConnectionId connection, const wire::ClientMessage& request);
  void on_verdict(ConnectionId connection, const Doorman::Verdict& verdict);
  void on_envelope(const records::Envelope& envelope);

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
