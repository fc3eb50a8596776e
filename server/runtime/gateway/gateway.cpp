#include "runtime/gateway/gateway.hpp"

#include <algorithm>

namespace passerby::runtime {

Gateway::Gateway(std::span<net::EventLoop> loops, const Door& door, const net::Limits& limits,
                 store::Store& store, Doorman& doorman, bus::Bus& bus, Log& log)
    : common_{Clearances(store.clearances()), doorman, bus, log},
      port_(loops, door.listening, door.most_connections, door.first_id,
            [this](const net::Arrival& arrival) { gate_of(arrival.id).connections().open(arrival); }) {
  for (net::EventLoop& loop : loops) gates_.emplace_back(loop, limits, common_);
  bus.subscribe(records::address::gateway,
                [this](const records::Envelope& envelope) { on_envelope(envelope); });
}

void Gateway::add_zone(const std::string& name, ZoneRunner& zone) {
  for (Gate& gate : gates_) gate.add_zone(name, zone);
}

void Gateway::ship(Shipment& shipment) {
  shipment.by_gate.resize(gates_.size());
  for (std::vector<net::Packet>& packets : shipment.by_gate) packets.clear();
  const sim::PacketBatch& batch = shipment.batch;
  for (std::size_t index = 0; index < batch.size(); ++index)
    shipment.by_gate[port_.loop_of(batch.connection(index))].push_back(
        {batch.connection(index), batch.frames(index)});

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

void Gateway::on_envelope(const records::Envelope& envelope) {
  if (envelope.has_delivery()) {
    deliver(envelope.delivery());
  } else if (envelope.has_dismiss()) {
    const ConnectionId connection{envelope.dismiss().connection()};
    Gate& gate = gate_of(connection);
    gate.in_turn([&gate, connection, order = envelope.dismiss()] {
      gate.connections().dismiss(connection, order.code(), order.message());
    });
  } else if (envelope.has_seated()) {
    Gate& gate = gate_of(ConnectionId{envelope.seated().connection()});
    gate.in_turn([&gate, seated = envelope.seated()] { gate.seat(seated); });
  }
}

void Gateway::deliver(const records::Delivery& delivery) {
  struct Parcel {
    std::string frames;
    std::vector<std::vector<net::Packet>> by_gate;
  };
  const auto parcel = std::make_shared<Parcel>(Parcel{delivery.frames()});
  parcel->by_gate.resize(gates_.size());
  for (const std::uint64_t number : delivery.connections())
    parcel->by_gate[port_.loop_of(ConnectionId{number})].push_back({ConnectionId{number}, parcel->frames});
  for (std::size_t gate = 0; gate < gates_.size(); ++gate) {
    if (!parcel->by_gate[gate].empty()) gates_[gate].send(parcel->by_gate[gate], [parcel] {});
  }
}

}  // namespace passerby::runtime
