#pragma once

#include <vector>

#include "base/diagnostic.hpp"
#include "script/analysis/flow.hpp"

/// Finds what is legal in each line, and wrong in the whole.
namespace passerby::script {

/// In the script's own file. What it includes is there for others too.
void warn_of_unreachable_code(const Flow& flow, Diagnostics& diagnostics);

void warn_of_endless_loops(const Flow& flow, Diagnostics& diagnostics);

/// Of a wait between a reward and its payment, or the saved flag that says it was given.
void warn_of_split_bargains(const Flow& flow, Diagnostics& diagnostics);

/// Of a reward or a payment in a run whose transaction the store may refuse.
void warn_of_unconditional_deals(const Flow& flow, Diagnostics& diagnostics);
/// Reports each use of the player that only fibers without one can reach.
void check_player_uses(const Flow& flow, std::vector<Address> entries_with_player, Diagnostics& diagnostics);

/// Where fibers start.
std::vector<Address> entries_of(const Program& program);

}  // namespace passerby::script
