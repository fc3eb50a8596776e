#include <fmt/format.h>

#include "base/spelling.hpp"
#include "runtime/admin/acts.hpp"
#include "runtime/admin/reach.hpp"

namespace passerby::runtime::admin {

namespace {

cluster::Steward& steward_of(const Reach& reach) {
  if (reach.cluster == nullptr) throw Refusal("no_cluster", "this server runs alone, without --nats");
  return *reach.cluster;
}

/// The newest, if one has been started again before its lease was over.
NodeId node_named(const cluster::Chart& chart, const std::string& name) {
  std::map<std::string, NodeId> by_name;
  for (const auto& [node, card] : chart.nodes) by_name[card.name()] = node;
  if (!by_name.contains(name))
    throw Refusal("not_found", "there is no node '" + name + "'" + Guess(name).consider_keys(by_name).hint());
  return by_name.at(name);
}

const char* state_of(const records::NodeCard& card) {
  if (card.is_draining()) return "draining";
  return card.is_cut_off() ? "cut off" : "serving";
}

Json list_nodes(Reach& reach, const Call& /*call*/) {
  const cluster::Chart chart = steward_of(reach).chart();
  Json nodes = Json::array();
  std::set<std::string> contents;
  for (const auto& [node, card] : chart.nodes) {
    std::vector<std::string> held;
    for (const auto& [owner, lease] : chart.leases) {
      if (lease.holder == node)
        held.push_back(cluster::zone_at(owner).value_or("(realm)") +
                       (lease.placed_on == card.name() ? "*" : ""));
    }
    nodes.push_back({{"node", card.name()},
                     {"state", state_of(card)},
                     {"build", card.build()},
                     {"content", card.content()},
                     {"runs", fmt::to_string(fmt::join(held, " "))}});
    contents.insert(card.content());
  }
  Json out{{"nodes", nodes}};
  if (contents.size() > 1) out["warning"] = "the nodes have different content";
  return out;
}

Json place_zone(Reach& reach, const Call& call) {
  const cluster::Chart chart = steward_of(reach).chart();
  const std::string zone = call["zone"];
  const std::string node = call["node"];
  const bool is_realm =
      zone == "(realm)" || (zone == "realm" && !chart.leases.contains(records::address::zone(zone)));
  const std::string owner = is_realm ? records::address::realm : records::address::zone(zone);
  if (!chart.leases.contains(owner))
    throw Refusal("not_found", "there is no zone '" + zone + "'" +
                                   Guess(zone).consider_keys(reach.zones.content()->maps).hint());
  if (!node.empty()) node_named(chart, node);
  reach.cluster->place(owner, node);
  return done(node.empty() ? "it may run anywhere" : "it runs on " + node + " whenever that can have it");
}

Json farewell_of(const cluster::Steward& steward) {
  return done(steward.name() + " hands over its zones, and stops");
}

Json drain_here(Reach& reach, const Call& /*call*/) {
  reach.stop_soon();
  return farewell_of(steward_of(reach));
}

Json drain_node(Reach& reach, const Call& call) {
  const cluster::Steward& steward = steward_of(reach);
  const NodeId node = call["node"].empty() ? steward.self() : node_named(steward.chart(), call["node"]);
  if (node != steward.self()) return reach.ask(node, call).get();
  // Afterwards there would be no time for it.
  reach.keys.remember(call, farewell_of(steward));
  return drain_here(reach, call);
}

}  // namespace

std::vector<Act> cluster_acts() {
  using enum store::Role;
  using enum Act::Effect;
  using enum Act::Lane;
  return {
      {"nodes", {}, admin, looks, instant, "Lists a cluster's nodes, and what each runs", list_nodes},
      {"place",
       {"zone", "[node]"},
       admin,
       changes,
       in_order,
       "Keeps a zone or the realm on one node, or frees it again",
       place_zone},
      {"drain",
       {"[node]"},
       admin,
       changes,
       in_order,
       "Has a node hand over its zones and stop",
       drain_node,
       drain_here},
  };
}

}  // namespace passerby::runtime::admin
