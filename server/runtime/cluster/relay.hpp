#pragma once

#include <map>

#include "base/ticks.hpp"
#include "bus/bus.hpp"
#include "runtime/gateway/outlet.hpp"

namespace passerby::runtime::cluster {

/// The outlet of a zone in a cluster. Each node that has players in it gets one numbered `Parcel` in a tick,
/// and `Streams` reads them.
class Relay : public Outlet {
 public:
  /// A zone that goes on from a handover goes on with its numbering too, so a gap at the move is noticed.
  Relay(std::string zone, const records::Recovery& stored, TickRate rate, bus::Bus& bus);

  /// One slow node must not hold up everyone's zone.
  [[nodiscard]] bool has_room() const override { return true; }
  void carry(const sim::TickInput& input, sim::TickOutput& output) override;
  void announce_move() override;
  [[nodiscard]] records::Handover::Streams streams() const override;

 private:
  struct Stream {
    records::Envelope next;
    std::uint64_t sequence = 0;
    Tick last_news;
    Tick last_sent;
  };

  records::Parcel& parcel_for(NodeId node);
  void send(Stream& stream);

  std::string zone_;
  std::uint64_t epoch_;
  Ticks pulse_;
  Ticks pulses_last_;
  bus::Bus& bus_;
  Tick now_;
  bool is_moving_ = false;
  std::map<NodeId, Stream> streams_;
};

}  // namespace passerby::runtime::cluster
