#include "runtime/cluster/relay.hpp"

#include "runtime/cluster/node_router.hpp"

namespace passerby::runtime::cluster {

namespace {

/// Empty parcels follow the last real one, so that its loss is noticed too.
constexpr std::chrono::milliseconds pulse_interval{500};
constexpr std::chrono::minutes time_of_pulses{10};

NodeId node_of(std::uint64_t connection) {
  return NodeId{records::epoch_of(connection)};
}

}  // namespace

Relay::Relay(std::string zone, const records::Recovery& stored, TickRate rate, bus::Bus& bus)
    : zone_(std::move(zone)),
      epoch_(stored.handover().has_zone() ? stored.handover().zone().streams().epoch() : stored.epoch()),
      pulse_(rate.covering(pulse_interval)),
      pulses_last_(rate.covering(time_of_pulses)),
      bus_(bus) {
  for (const auto& [node, sequence] : stored.handover().zone().streams().sequences()) {
    parcel_for(NodeId{node});
    streams_[NodeId{node}].sequence = sequence;
    // The first tick is news to each, since their commands wait for it.
    ++streams_[NodeId{node}].last_news.number;
  }
}

void Relay::announce_move() {
  is_moving_ = true;
  for (auto& [node, stream] : streams_) send(stream);
}

records::Handover::Streams Relay::streams() const {
  records::Handover::Streams all;
  all.set_epoch(epoch_);
  for (const auto& [node, stream] : streams_) (*all.mutable_sequences())[raw(node)] = stream.sequence;
  return all;
}

void Relay::carry(const sim::TickInput& input, sim::TickOutput& output) {
  ++now_.number;
  for (const records::Envelope& envelope : input.envelopes()) {
    if (envelope.has_refresh()) parcel_for(NodeId{envelope.refresh()}).set_is_fresh(true);
  }
  for (const records::Envelope& envelope : output.envelopes) {
    if (envelope.has_seated()) {
      *parcel_for(node_of(envelope.seated().connection())).add_seated() = envelope.seated();
    } else {
      bus_.publish(envelope);
    }
  }
  const sim::PacketBatch& packets = output.packets;
  for (std::size_t index = 0; index < packets.size(); ++index) {
    records::Parcel& parcel = parcel_for(node_of(raw(packets.connection(index))));
    parcel.add_connections(raw(packets.connection(index)));
    parcel.add_sizes(static_cast<std::uint32_t>(packets.frames(index).size()));
    parcel.add_can_wait(packets.can_wait(index));
    parcel.mutable_frames()->append(packets.frames(index));
  }
  for (auto& [node, stream] : streams_) {
    if (stream.last_news == now_ ||
        (now_ >= stream.last_sent + pulse_ && now_ < stream.last_news + pulses_last_)) {
      send(stream);
    } else if (now_ == stream.last_news + pulses_last_) {
      stream.next.clear_parcel();
    }
  }
}

records::Parcel& Relay::parcel_for(NodeId node) {
  Stream& stream = streams_[node];
  if (stream.next.to().empty()) stream.next.set_to(address_of(port::streams, node));
  stream.last_news = now_;
  return *stream.next.mutable_parcel();
}

void Relay::send(Stream& stream) {
  records::Parcel& parcel = *stream.next.mutable_parcel();
  parcel.set_zone(zone_);
  parcel.set_epoch(epoch_);
  parcel.set_sequence(++stream.sequence);
  parcel.set_is_moving(is_moving_);
  bus_.publish(stream.next);
  parcel.Clear();
  stream.last_sent = now_;
}

}  // namespace passerby::runtime::cluster
