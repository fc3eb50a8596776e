#include <fmt/format.h>

#include "base/spelling.hpp"
#include "runtime/admin/act_context.hpp"
#include "runtime/admin/acts.hpp"

namespace passerby::runtime::admin {

namespace {

cluster::ClusterHost& cluster_of(const ActContext& context) {
  if (context.cluster == nullptr) throw Refusal("no_cluster", "this server runs alone, without --nats");
  return *context.cluster;
}

/// The newest, if one has been started again before its lease was over.
NodeId node_named(const cluster::ClusterState& cluster_state, const std::string& name) {
  std::map<std::string, NodeId> by_name;
  for (const auto& [node, card] : cluster_state.nodes) by_name[card.name()] = node;
  if (!by_name.contains(name))
    throw Refusal("not_found", "there is no node '" + name + "'" + Guess(name).consider_keys(by_name).hint());
  return by_name.at(name);
}

const char* state_of(const records::NodeCard& card) {
  if (card.is_draining()) return "draining";
  return card.is_cut_off() ? "cut off" : "serving";
}

Json list_nodes(ActContext& context, const Call& /*call*/) {
  const cluster::ClusterState cluster_state = cluster_of(context).cluster_state();
  Json nodes = Json::array();
  std::set<std::string> contents;
  for (const auto& [node, card] : cluster_state.nodes) {
    std::vector<std::string> held;
    for (const auto& [owner, lease] : cluster_state.leases) {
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

Json place_zone(ActContext& context, const Call& call) {
  const cluster::ClusterState cluster_state = cluster_of(context).cluster_state();
  const std::string zone = call["zone"];
  const std::string node = call["node"];
  const bool is_realm =
      zone == "(realm)" || (zone == "realm" && !cluster_state.leases.contains(records::address::zone(zone)));
  const std::string owner = is_realm ? records::address::realm : records::address::zone(zone);
  if (!cluster_state.leases.contains(owner))
    throw Refusal("not_found", "there is no zone '" + zone + "'" +
                                   Guess(zone).consider_keys(context.zones.content()->maps).hint());
  if (!node.empty()) node_named(cluster_state, node);
  context.cluster->place(owner, node);
  return done(node.empty() ? "it may run anywhere" : "it runs on " + node + " whenever that can have it");
}

Json farewell_of(const cluster::ClusterHost& host) {
  return done(host.name() + " hands over its zones, and stops");
}

Json drain_here(ActContext& context, const Call& /*call*/) {
  context.stop_soon();
  return farewell_of(cluster_of(context));
}

Json drain_node(ActContext& context, const Call& call) {
  const cluster::ClusterHost& host = cluster_of(context);
  const NodeId node = call["node"].empty() ? host.self() : node_named(host.cluster_state(), call["node"]);
  if (node != host.self()) return context.ask(node, call).get();
  // Afterwards there would be no time for it.
  context.keys.remember(call, farewell_of(host));
  return drain_here(context, call);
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
