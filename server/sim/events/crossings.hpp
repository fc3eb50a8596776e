#pragma once

namespace passerby::sim {

struct Systems;

/// Right after movement. Takes each player through the areas that lay on their path in this tick, in order,
/// up to the first portal that did. Ready fibers run between one crossing and the next, and if they teleport
/// or kill the player, the rest of the path is dropped.
void cross_areas_and_portals(Systems& systems);

}  // namespace passerby::sim
