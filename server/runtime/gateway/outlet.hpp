#pragma once

#include <atomic>
#include <vector>

#include "net/connections.hpp"
#include "sim/packet_batch.hpp"

namespace passerby::runtime {

/// One tick's packets, on their way from a zone to the network threads. It is used again, and keeps its
/// memory.
struct Shipment {
  sim::PacketBatch batch;
  std::vector<std::vector<net::Packet>> by_gate;
  /// Until it is 0, the rest must be left alone.
  std::atomic<std::size_t> gates_sending = 0;
};

/// Where a zone's packets go.
class Outlet {
 public:
  virtual ~Outlet() = default;

  /// Sends its batch. From any thread.
  virtual void ship(Shipment& shipment) = 0;
};

}  // namespace passerby::runtime
