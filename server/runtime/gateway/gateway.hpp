#pragma once

#include <deque>
#include <mutex>

#include "net/game_port.hpp"
#include "net/pace.hpp"
#include "runtime/gateway/gate.hpp"
#include "runtime/gateway/outlet.hpp"

namespace passerby::runtime {

/// One tick's packets, on their way from a zone to the network threads. It is used again, and keeps its
/// memory.
struct Shipment {
  sim::PacketBatch batch;
  std::vector<std::vector<net::Packet>> by_gate;
  /// Until it is 0, the rest must be left alone.
  std::atomic<std::size_t> gates_sending = 0;
};

/// All of the clients, spread over a `Gate` for each network thread. Any thread may use it.
class Gateway : Pinned {
 public:
  struct Door {
    net::Listening listening;
    std::size_t most_connections;
    /// Stored orders name connections, so the ids from this on must never have been used before.
    ConnectionId first_id;
  };

  Gateway(std::span<net::EventLoop> loops, const Door& door, const net::Limits& limits, store::Store& store,
          Authenticator& authenticator, bus::Bus& bus, Log& log);

  /// Before the zone starts.
  void add_zone(const std::string& name, Intake& zone);
  /// Both before the loops run. They are called on any of them.
  void pass_staff_lines_to(Gate::StaffListener listener) { common_.staff_listener = std::move(listener); }
  void learn_readiness_from(std::function<bool()> is_ready) { common_.is_ready = std::move(is_ready); }

  /// Before the loops run, and at each reload.
  void follow(sim::ContentRef game) { common_.game = std::move(game); }

  void seat(const records::Seated& seated);
  void ship(Shipment& shipment);
  /// `owner` is kept until they are sent. With a `source`, they are for those whom that zone has now.
  void forward(std::span<const net::Packet> packets, const std::shared_ptr<const void>& owner,
               const Intake* source = nullptr);
  void tell(ConnectionId connection, wire::ServerMessage message);
  /// Faults beyond twenty in a second are dropped.
  void tell_everyone(const wire::ServerMessage& message);

  /// Reads what operators have decided again, and puts it in force. It blocks.
  void enforce_clearances(store::Store& store);

  [[nodiscard]] const Clearances& clearances() const { return common_.clearances; }
  [[nodiscard]] Authenticator& authenticator() const { return common_.authenticator; }
  [[nodiscard]] std::deque<Gate>& gates() { return gates_; }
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
  bus::Subscription subscription_;
};

}  // namespace passerby::runtime
