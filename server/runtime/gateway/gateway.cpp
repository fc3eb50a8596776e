#include "runtime/gateway/gateway.hpp"

#include <algorithm>

namespace passerby::runtime {

namespace {

std::deque<Gate> open_gates(std::span<net::EventLoop> loops, const net::Limits& limits,
                            Gate::Common& common) {
  std::deque<Gate> gates;
  for (net::EventLoop& loop : loops) gates.emplace_back(loop, limits, common);
  return gates;
}

}  // namespace

Gateway::Gateway(std::span<net::EventLoop> loops, const Door& door, const net::Limits& limits,
                 store::Store& store, Authenticator& authenticator, bus::Bus& bus, Log& log)
    : common_{Clearances(store), authenticator, bus, log},
      gates_(open_gates(loops, limits, common_)),
      port_(loops, door.listening, door.most_connections, door.first_id,
            [this](const net::Arrival& arrival) { gate_of(arrival.id).connections().open(arrival); }),
      subscription_(bus, records::address::gateway,
                    [this](const records::Envelope& envelope) { on_envelope(envelope); }) {}

void Gateway::add_zone(const std::string& name, Intake& zone) {
  for (Gate& gate : gates_) gate.add_zone(name, zone);
}

void Gateway::ship(Shipment& shipment) {
  shipment.by_gate.resize(gates_.size());
  for (std::vector<net::Packet>& packets : shipment.by_gate) packets.clear();
  const sim::PacketBatch& batch = shipment.batch;
  for (std::size_t index = 0; index < batch.size(); ++index)
    shipment.by_gate[port_.loop_of(batch.connection(index))].push_back(
        {batch.connection(index), batch.frames(index), batch.can_wait(index)});

  for (std::size_t gate = 0; gate < gates_.size(); ++gate) {
    if (shipment.by_gate[gate].empty()) continue;
    ++shipment.gates_sending;
    gates_[gate].send(shipment.by_gate[gate], [&shipment] { --shipment.gates_sending; });
  }
}

void Gateway::tell(ConnectionId connection, wire::ServerMessage message) {
  Gate& gate = gate_of(connection);
  gate.in_turn(
      [&gate, connection, message = std::move(message)] { gate.connections().send(connection, message); });
}

void Gateway::tell_everyone(const wire::ServerMessage& message) {
  const std::scoped_lock lock(broadcast_mutex_);
  const net::Clock::time_point now = net::Clock::now();
  // Reloads are rare by themselves, and a client must not miss one.
  if (message.has_fault() && broadcast_pace_.next_allowed() > now) return;
  broadcast_pace_.count(now);
  for (Gate& gate : gates_) gate.tell_everyone(message);
}

void Gateway::enforce_clearances(store::Store& store) {
  if (!common_.clearances.refresh(store)) return;
  for (Gate& gate : gates_) gate.in_turn([&gate] { gate.dismiss_the_banned(); });
}

void Gateway::on_envelope(const records::Envelope& envelope) {
  if (envelope.has_delivery()) {
    deliver(envelope.delivery());
  } else if (envelope.has_dismiss()) {
    const ConnectionId connection{envelope.dismiss().connection()};
    Gate& gate = gate_of(connection);
    gate.in_turn([&gate, connection, order = envelope.dismiss()] {
      gate.connections().dismiss(connection, order.code(), phrase(order.message()));
    });
  } else if (envelope.has_ruling()) {
    Gate& gate = gate_of(ConnectionId{envelope.ruling().proposal().connection()});
    gate.in_turn([&gate, ruling = envelope.ruling()] { gate.on_ruling(ruling); });
  } else if (envelope.has_seated()) {
    seat(envelope.seated());
  }
}

void Gateway::seat(const records::Seated& seated) {
  Gate& gate = gate_of(ConnectionId{seated.connection()});
  gate.in_turn([&gate, seated] { gate.seat(seated); });
}

void Gateway::deliver(const records::Delivery& delivery) {
  const auto frames = std::make_shared<const std::string>(delivery.frames());
  std::vector<net::Packet> packets;
  for (const std::uint64_t number : delivery.connections())
    packets.push_back({ConnectionId{number}, *frames});
  forward(packets, frames);
}

void Gateway::forward(std::span<const net::Packet> packets, const std::shared_ptr<const void>& owner,
                      const Intake* source) {
  const auto by_gate = std::make_shared<std::vector<std::vector<net::Packet>>>(gates_.size());
  for (const net::Packet& packet : packets) (*by_gate)[port_.loop_of(packet.connection)].push_back(packet);
  for (std::size_t gate = 0; gate < gates_.size(); ++gate) {
    if (!(*by_gate)[gate].empty()) gates_[gate].send((*by_gate)[gate], [by_gate, owner] {}, source);
  }
}

}  // namespace passerby::runtime
