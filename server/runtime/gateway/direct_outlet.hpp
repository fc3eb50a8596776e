#pragma once

#include <array>

#include "runtime/gateway/gateway.hpp"

namespace passerby::runtime {

/// For a zone whose players are all connected to this process.
class DirectOutlet : public Outlet {
 public:
  DirectOutlet(Gateway& gateway, bus::Bus& bus) : gateway_(gateway), bus_(bus) {}

  [[nodiscard]] bool has_room() const override { return shipments_[next_].gates_sending == 0; }

  void carry(const sim::TickInput& /*input*/, sim::TickOutput& output) override {
    // First, so that the gateway routes a player here before they can answer their welcome.
    for (const records::Envelope& envelope : output.envelopes) bus_.publish(envelope);
    if (output.packets.size() == 0) return;
    Shipment& shipment = shipments_[std::exchange(next_, (next_ + 1) % shipments_.size())];
    std::swap(shipment.batch, output.packets);
    gateway_.ship(shipment);
  }

 private:
  Gateway& gateway_;
  bus::Bus& bus_;
  /// They take turns.
  std::array<Shipment, 3> shipments_;
  std::size_t next_ = 0;
};

}  // namespace passerby::runtime
