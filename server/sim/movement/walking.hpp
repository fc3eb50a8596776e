#pragma once

#include "script/vm/call.hpp"
#include "sim/scripting/run.hpp"

namespace passerby::sim {

/// For an instruction that walks its object to a tile. When it is resumed, `Task::fulfilled` says whether it
/// arrived.
script::Outcome start_walk(Run& run, Tile goal);

}  // namespace passerby::sim
