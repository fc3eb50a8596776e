#pragma once

#include <deque>
#include <mutex>

#include "net/game_port.hpp"
#include "net/pace.hpp"
#include "runtime/gateway/gate.hpp"
#include "runtime/gateway/outlet.hpp"

namespace passerby::runtime {

/// All of the clients, spread over a `Gate` for each network thread. Any thread may use it.
class Gateway : public Outlet, Pinned {
 public:
  struct Door {
    net::Listening listening;
    std::size_t most_connections;
    /// Stored orders name connections, so the ids from this on must never have been used before.
    ConnectionId first_id;
  };

  Gateway(std::span<net::EventLoop> loops, const Door& door, const net::Limits& limits, store::Store& store,
          Doorman& doorman, bus::Bus& bus, Log& log);

  /// Before the zone starts.
  void add_zone(const std::string& name, ZoneRunner& zone);
  /// Before the loops run. It is called on any of them.
  void pass_staff_lines_to(Gate::StaffListener listener) { common_.staff_listener = std::move(listener); }

  void ship(Shipment& shipment) override;
  void tell(ConnectionId connection, wire::ServerMessage message);
  /// Faults beyond twenty in a second are dropped.
  void tell_everyone(const wire::ServerMessage& message);

  [[nodiscard]] std::deque<Gate>& gates() { return gates_; }
  [[nodiscard]] Clearances& clearances() { return common_.clearances; }
  [[nodiscard]] std::int64_t logins() const { return common_.logins; }
  [[nodiscard]] net::GamePort& port() { return port_; }

 private:
  [[nodiscard]] Gate& gate_of(ConnectionId connection) { return gates_[port_.loop_of(connection)]; }
  void on_envelope(const records::Envelope& envelope);
  void deliver(const records::Delivery& delivery);

  Gate::Common common_;
  std::deque<Gate> gates_;
  net::GamePort port_;
  std::mutex broadcast_mutex_;
  net::Pace broadcast_pace_{20};
};

}  // namespace passerby::runtime
