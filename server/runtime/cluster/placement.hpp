#pragma once

#include "store/postgres/leases.hpp"

namespace passerby::runtime::cluster {

using store::postgres::Chart;

/// The zone's name, or nothing for the realm.
std::optional<std::string> zone_at(const std::string& owner);

/// Who should have each lease. Every node works this out for itself, and acts only on its own part.
///
/// A lease goes where an operator has placed it, or else stays where it is, or else goes to the node with the
/// fewest. Only nodes that are in reach, are staying and have not failed at it count, and for a map, those
/// that have it if any does. A lease that none can take is left out.
std::map<std::string, NodeId> plan_leases(const Chart& chart);

/// Whether the nodes would have more equal shares if the holder of this map's zone let go of it.
bool is_surplus(const Chart& chart, const std::string& owner);

}  // namespace passerby::runtime::cluster
