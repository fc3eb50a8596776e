#pragma once

#include <deque>
#include <set>

#include "runtime/cluster/membership.hpp"
#include "runtime/cluster/placement.hpp"
#include "runtime/cluster/removal.hpp"
#include "runtime/cluster/streams.hpp"
#include "runtime/zones.hpp"

namespace passerby::runtime::cluster {

/// Runs this node's share of the world. Twice a second, on a thread of its own, it reads who holds what, and
/// takes up, drops or hands over zones and the realm until that agrees with the plan.
class ClusterHost : public ZoneHost {
 public:
  ClusterHost(const content::Game& game, Membership& membership, Zones& zones, Gateway& gateway,
              store::Store& store, Services services, net::EventLoop& network);
  ~ClusterHost() override { halt(); }

  void start() override;
  void reload(const content::Game& game) override;
  void on_fenced(const std::string& owner, std::uint64_t epoch) override;
  [[nodiscard]] bool finish(std::chrono::seconds patience) override;
  void halt() override { thread_.join(); }

  // From any thread.
  [[nodiscard]] NodeId self() const { return membership_.self(); }
  [[nodiscard]] const std::string& name() const { return name_; }
  /// As it was last read.
  [[nodiscard]] ClusterState cluster_state() const;
  [[nodiscard]] ClusterStatus status() const;
  /// An empty name leaves it to the plan again. It blocks.
  void place(const std::string& owner, const std::string& node_name);

 private:
  struct Holding {
    std::uint64_t epoch;
    bool lacks_its_map;
  };

  void make_round();
  void settle(ClusterState cluster_state);
  [[nodiscard]] ClusterState read_state();
  void note_differences(const ClusterState& cluster_state);
  [[nodiscard]] bool should_let_go(const std::string& owner, NodeId planned) const;
  void even_out(const ClusterState& cluster_state);
  [[nodiscard]] std::optional<std::string> spare_zone(const ClusterState& cluster_state) const;
  void take(const std::string& owner);
  /// False if there is no handover that it can go on from.
  bool resume(const std::string& owner, const records::Recovery& stored);
  void open(const std::string& owner, const records::Recovery& stored);
  void drop(const std::string& owner);
  /// `successor` is the node that is to have it, if any is.
  void close(Removal& removal, const std::string& owner, const records::NodeCard* successor);
  void hand_over(const std::string& owner, const records::NodeCard& successor);
  void nudge_everyone();
  void tell_the_departed();
  void on_news(const records::Envelope& news);
  void hurry();

  std::string name_;
  Membership& membership_;
  Zones& zones_;
  Gateway& gateway_;
  store::Store& store_;
  Services services_;
  Streams streams_;
  std::atomic<std::size_t> rooms_wanted_ = 0;
  std::atomic<bool> is_hurried_ = false;
  std::atomic<bool> is_expelled_ = false;

  // For its own thread.
  std::map<std::string, Holding> held_;
  /// By node, the content that the log has been told of.
  std::map<NodeId, std::string> differences_;
  /// The last few nodes that have gone from the cluster.
  std::deque<NodeId> departed_;
  std::string last_problem_;
  net::Clock::time_point next_clearances_;
  net::Clock::time_point last_join_;

  /// So that no zone opens or is handed over with the old content during a reload.
  std::mutex opening_;
  mutable std::mutex chart_mutex_;
  ClusterState cluster_state_;
  net::ThreadPool thread_{"cluster", 1};
  net::Timer timer_{thread_, [this] { make_round(); }};
  bus::Subscription nudges_;
};

}  // namespace passerby::runtime::cluster
