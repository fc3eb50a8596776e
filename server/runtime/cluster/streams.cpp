#include "runtime/cluster/streams.hpp"

#include "runtime/cluster/node_router.hpp"

namespace passerby::runtime::cluster {

namespace {

/// Of one zone. A node that is further behind treats that as a gap.
constexpr long most_parcels_waiting = 40;
constexpr std::chrono::milliseconds request_interval{750};

}  // namespace

Streams::Streams(NodeId self, bus::Bus& bus, Gateway& gateway, net::EventLoop& network)
    : self_(self),
      bus_(bus),
      gateway_(gateway),
      network_(network),
      attendance_(network, [this] { take_attendance(); }),
      subscription_(bus, address_of(port::streams, self),
                    [this](records::Envelope envelope) { receive(std::move(*envelope.mutable_parcel())); }) {
  attendance_.fire_at(net::Clock::now());
}

void Streams::receive(records::Parcel parcel) {
  const std::scoped_lock lock(mutex_);
  Stream& stream = stream_of(parcel.zone());
  if (parcel.epoch() < stream.epoch) return;
  if (std::exchange(stream.epoch, parcel.epoch()) != parcel.epoch()) {
    stream.sequence = 0;
    stream.is_broken = false;
  }
  stream.uplink->hold(parcel.is_moving());
  const long waiting = stream.token.use_count() - 1;
  const bool follows = std::exchange(stream.sequence, parcel.sequence()) + 1 == parcel.sequence();
  const bool is_usable =
      waiting < most_parcels_waiting && (parcel.is_fresh() || (follows && !stream.is_broken));
  if (!is_usable && !stream.is_broken) ++gaps_;
  stream.is_broken = !is_usable;
  if (is_usable) return pass_on(std::move(parcel), stream);
  if (waiting == 0) ask_for_a_fresh_start(parcel.zone(), stream);
}

Streams::Stream& Streams::stream_of(const std::string& zone) {
  Stream& stream = streams_[zone];
  if (!stream.uplink) {
    stream.uplink = std::make_unique<Uplink>(zone, bus_, network_);
    gateway_.add_zone(zone, *stream.uplink);
  }
  return stream;
}

void Streams::ask_for_a_fresh_start(const std::string& zone, Stream& stream) {
  if (net::Clock::now() < stream.next_request) return;
  stream.next_request = net::Clock::now() + request_interval;
  records::Envelope envelope = records::envelope_to(records::address::zone(zone));
  envelope.set_refresh(raw(self_));
  bus_.publish(envelope);
}

void Streams::pass_on(records::Parcel parcel, const Stream& stream) {
  for (const records::Seated& seated : parcel.seated()) gateway_.seat(seated);
  const auto kept = std::make_shared<std::pair<std::string, std::shared_ptr<bool>>>(
      std::move(*parcel.mutable_frames()), stream.token);
  std::string_view frames = kept->first;
  std::vector<net::Packet> packets;
  for (int index = 0; index < std::min(parcel.connections_size(), parcel.sizes_size()); ++index) {
    packets.push_back({ConnectionId{parcel.connections(index)}, frames.substr(0, parcel.sizes(index)),
                       index < parcel.can_wait_size() && parcel.can_wait(index)});
    frames.remove_prefix(packets.back().frames.size());
  }
  gateway_.forward(packets, kept, stream.uplink.get());
}

void Streams::take_attendance() {
  for (Gate& gate : gateway_.gates()) gate.in_turn([&gate] { gate.take_attendance(); });
  attendance_.fire_at(net::Clock::now() + std::chrono::seconds(1));
}

}  // namespace passerby::runtime::cluster
