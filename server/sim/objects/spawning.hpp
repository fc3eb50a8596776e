#pragma once

namespace passerby::sim {

struct Systems;

/// Spawns the NPCs that the zone's map names.
void place_map_npcs(Systems& systems);

}  // namespace passerby::sim
