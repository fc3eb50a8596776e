#pragma once

#include <map>
#include <mutex>

#include "runtime/cluster/uplink.hpp"
#include "runtime/gateway/gateway.hpp"

namespace passerby::runtime::cluster {

/// Joins this node's gateway to the cluster. It passes on each zone's parcels while none is missing. After a
/// gap it passes on nothing until the zone has begun afresh, so a client's view may be late, and is never
/// wrong.
class Streams : Pinned {
 public:
  Streams(NodeId self, bus::Bus& bus, Gateway& gateway, net::EventLoop& network);

  /// Since the start.
  [[nodiscard]] std::int64_t gaps() const { return gaps_; }

 private:
  struct Stream {
    std::unique_ptr<Uplink> uplink;
    std::uint64_t epoch = 0;
    std::uint64_t sequence = 0;
    bool is_broken = false;
    net::Clock::time_point next_request;
    /// Each parcel that the gates have yet to send holds a copy.
    std::shared_ptr<bool> token = std::make_shared<bool>();
  };

  void receive(records::Parcel parcel);
  Stream& stream_of(const std::string& zone);
  void ask_for_a_fresh_start(const std::string& zone, Stream& stream);
  void pass_on(records::Parcel parcel, const Stream& stream);
  void take_attendance();

  NodeId self_;
  bus::Bus& bus_;
  Gateway& gateway_;
  net::EventLoop& network_;
  std::atomic<std::int64_t> gaps_ = 0;
  std::mutex mutex_;
  std::map<std::string, Stream> streams_;
  net::Timer attendance_;
  bus::Subscription subscription_;
};

}  // namespace passerby::runtime::cluster
