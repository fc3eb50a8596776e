#include "runtime/cluster/placement.hpp"

#include <algorithm>
#include <set>

namespace passerby::runtime::cluster {

namespace {

bool is_a_room(const std::string& owner) {
  return records::address::is_instances_room(zone_at(owner).value_or(""));
}

/// What each node can run, and how much it does.
class Capacities {
 public:
  explicit Capacities(const ClusterState& cluster_state) : cluster_state_(cluster_state) {
    for (const auto& [node, card] : cluster_state.nodes)
      maps_[node] = {card.maps().begin(), card.maps().end()};
    for (const auto& [owner, lease] : cluster_state.leases) {
      if (lease.holder) ++load(*lease.holder, owner);
    }
  }

  /// Of owners like this one. Instances' rooms are counted apart from the rest, since most of them are
  /// vacant.
  int& load(NodeId node, const std::string& owner) { return loads_[{node, is_a_room(owner)}]; }

  [[nodiscard]] std::vector<NodeId> candidates_for(const std::string& owner) const {
    const std::string zone = zone_at(owner).value_or("");
    std::vector<NodeId> able;
    std::vector<NodeId> with_its_map;
    for (const auto& [node, card] : cluster_state_.nodes) {
      if (card.is_draining() || card.is_cut_off() || std::ranges::count(card.failures(), owner) > 0) continue;
      able.push_back(node);
      if (maps_.at(node).contains(zone)) with_its_map.push_back(node);
    }
    return with_its_map.empty() ? able : with_its_map;
  }

 private:
  const ClusterState& cluster_state_;
  std::map<NodeId, std::set<std::string_view>> maps_;
  std::map<std::pair<NodeId, bool>, int> loads_;
};

}  // namespace

std::optional<std::string> zone_at(const std::string& owner) {
  const std::string prefix = records::address::zone("");
  return owner.starts_with(prefix) ? std::optional(owner.substr(prefix.size())) : std::nullopt;
}

std::map<std::string, NodeId> plan_leases(const ClusterState& cluster_state) {
  std::map<std::string, NodeId> plan;
  Capacities capacities(cluster_state);
  for (const auto& entry : cluster_state.leases) {
    const std::string& owner = entry.first;
    const ClusterState::Lease& lease = entry.second;
    const std::vector<NodeId> candidates = capacities.candidates_for(owner);
    if (candidates.empty()) continue;
    const NodeId chosen = plan[owner] = std::ranges::min(candidates, {}, [&](NodeId node) {
      return std::tuple(cluster_state.nodes.at(node).name() != lease.placed_on, node != lease.holder,
                        capacities.load(node, owner));
    });
    if (chosen != lease.holder) ++capacities.load(chosen, owner);
  }
  return plan;
}

std::vector<std::string> surplus_of(const ClusterState& cluster_state, NodeId holder) {
  std::vector<std::string> surplus;
  // While anything is on its way, the count would be wrong.
  for (const auto& [owner, planned] : plan_leases(cluster_state)) {
    if (cluster_state.leases.at(owner).holder != planned) return surplus;
  }
  Capacities capacities(cluster_state);
  for (const auto& entry : cluster_state.leases) {
    const std::string& owner = entry.first;
    if (entry.second.holder != holder || !zone_at(owner) || is_a_room(owner) ||
        cluster_state.nodes.at(holder).name() == entry.second.placed_on)
      continue;
    const auto has_far_less = [&](NodeId node) {
      return capacities.load(node, owner) + 2 <= capacities.load(holder, owner);
    };
    if (std::ranges::any_of(capacities.candidates_for(owner), has_far_less)) surplus.push_back(owner);
  }
  return surplus;
}

}  // namespace passerby::runtime::cluster
