#pragma once

#include "store/postgres/leases.hpp"

namespace passerby::runtime::cluster {

using store::postgres::ClusterState;

/// The zone's name, or nothing for the realm.
std::optional<std::string> zone_at(const std::string& owner);

/// Who should have each lease. Every node works this out for itself, and acts only on its own part.
///
/// A lease goes where an operator has placed it, or else stays where it is, or else goes to the node with the
/// fewest. Only nodes that are in reach, are staying and have not failed at it count, and for a map, those
/// that have it if any does. A lease that none can take is left out.
std::map<std::string, NodeId> plan_leases(const ClusterState& cluster_state);

/// The shares would be more equal if the node let go of any one of these zones, and no other node did the
/// same meanwhile. They are sorted.
std::vector<std::string> surplus_of(const ClusterState& cluster_state, NodeId holder);

}  // namespace passerby::runtime::cluster
