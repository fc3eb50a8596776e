#pragma once

#include "sim/core/commits/committer.hpp"
#include "sim/core/tick.hpp"

namespace passerby::sim {

/// A tick of a room that has no map: it turns back what is sent to it. If it is told to become a copy of a
/// map, it gives that order, and leaves the rest of the tick to its caller.
const records::Furnish* tend_vacant_room(Committer& committer, Tick now, const TickInput& input,
                                         TickOutput& output);

}  // namespace passerby::sim
