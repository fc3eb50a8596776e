#pragma once

#include <chrono>
#include <cstddef>
#include <nlohmann/json.hpp>

namespace passerby::bench {

using Figures = nlohmann::ordered_json;

struct Trial {
  /// Each workload says of what.
  std::size_t size;
  /// Of each measurement.
  std::chrono::seconds duration;
};

// Each throws if the work was not all done, or was done wrong. docs/performance.md describes them.

// The real daemon, on loopback.

/// The size of these four is in players.
Figures measure_field(const Trial& trial);
/// As many players as just fill a core for the socket floor.
std::size_t find_size_of_field(std::size_t usual);
Figures measure_colyseus(const Trial& trial);
Figures measure_recording(const Trial& trial);
Figures measure_crowd(const Trial& trial);
Figures measure_overload(const Trial& trial);
Figures measure_cluster(const Trial& trial);
/// In NPCs for each zone.
Figures measure_zones(const Trial& trial);
/// In maps, with a fifth as many players.
Figures measure_maps(const Trial& trial);
/// In scripts of 200 lines.
Figures measure_scripts(const Trial& trial);
/// In projectiles that are in the air at once.
Figures measure_projectiles(const Trial& trial);

// The core, in this process.

/// The size of both is in fibers.
Figures measure_fibers(const Trial& trial);
Figures measure_loop(const Trial& trial);
/// In instructions for a tick. The crowds, the map and the longest operands shrink with it.
Figures measure_builtins(const Trial& trial);
/// In segments that are live.
Figures measure_pool(const Trial& trial);
/// In players who are online.
Figures measure_realm(const Trial& trial);
/// In rows.
Figures measure_tables(const Trial& trial);
/// In names.
Figures measure_names(const Trial& trial);
/// In objects, with a tenth as many projectiles.
Figures measure_layout(const Trial& trial);

// These print tables of their own.

Figures report_paths();
Figures report_soak(std::chrono::minutes duration);
/// The most players that we and Colyseus each hold at the full rate, over WebSocket. The search starts at the
/// trial's size.
Figures report_capacity(const Trial& trial);
/// `field` at sizes up to the trial's. It also draws them.
Figures report_curve(const Trial& trial);

}  // namespace passerby::bench
