#include "runtime/cluster/placement.hpp"

#include <algorithm>

namespace passerby::runtime::cluster {

namespace {

/// Rooms are counted apart from the rest, since most of them are vacant.
using Loads = std::map<std::pair<NodeId, bool>, int>;

bool is_a_room(const std::string& owner) {
  return records::address::is_room_name(zone_at(owner).value_or(""));
}

Loads loads_in(const Chart& chart) {
  Loads loads;
  for (const auto& [owner, lease] : chart.leases) {
    if (lease.holder) ++loads[{*lease.holder, is_a_room(owner)}];
  }
  return loads;
}

std::vector<NodeId> candidates_for(const Chart& chart, const std::string& owner) {
  const std::string zone = zone_at(owner).value_or("");
  std::vector<NodeId> able;
  std::vector<NodeId> with_its_map;
  for (const auto& [node, card] : chart.nodes) {
    if (card.is_draining() || card.is_cut_off() || std::ranges::count(card.failures(), owner) > 0) continue;
    able.push_back(node);
    if (std::ranges::find(card.maps(), zone) != card.maps().end()) with_its_map.push_back(node);
  }
  return with_its_map.empty() ? able : with_its_map;
}

}  // namespace

std::optional<std::string> zone_at(const std::string& owner) {
  const std::string prefix = records::address::zone("");
  return owner.starts_with(prefix) ? std::optional(owner.substr(prefix.size())) : std::nullopt;
}

std::map<std::string, NodeId> plan_leases(const Chart& chart) {
  std::map<std::string, NodeId> plan;
  Loads loads = loads_in(chart);
  for (const auto& [owner, lease] : chart.leases) {
    const std::vector<NodeId> candidates = candidates_for(chart, owner);
    if (candidates.empty()) continue;
    const bool is_room = is_a_room(owner);
    const Chart::Lease& now = lease;
    const NodeId chosen = plan[owner] = std::ranges::min(candidates, {}, [&](NodeId node) {
      return std::tuple(chart.nodes.at(node).name() != now.placed_on, node != now.holder,
                        loads[{node, is_room}]);
    });
    if (chosen != lease.holder) ++loads[{chosen, is_room}];
  }
  return plan;
}

bool is_surplus(const Chart& chart, const std::string& owner) {
  const Chart::Lease& lease = chart.leases.at(owner);
  if (!zone_at(owner) || is_a_room(owner) || !lease.holder ||
      chart.nodes.at(*lease.holder).name() == lease.placed_on)
    return false;
  // One at a time, or the count would be wrong.
  if (!std::ranges::all_of(chart.leases, [&](const auto& each) {
        return each.second.holder || candidates_for(chart, each.first).empty();
      }))
    return false;
  Loads loads = loads_in(chart);
  const int own = loads[{*lease.holder, false}];
  return std::ranges::any_of(candidates_for(chart, owner),
                             [&](NodeId node) { return loads[{node, false}] + 2 <= own; });
}

}  // namespace passerby::runtime::cluster
