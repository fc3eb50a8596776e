#pragma once

#include "content/loading.hpp"

/// The checks that need the rest of the game to be loaded.
namespace passerby::content {

/// Reports each script, item, shop, kind or map that a script names and the game lacks.
void check_mentions(const script::Program& program, Loading& loading);

/// Reports each saved variable that two of the programs declare with different values.
void check_saved_variables(const std::vector<std::shared_ptr<const script::Program>>& programs,
                           Diagnostics& diagnostics);

enum class Extent : bool { lone_script, whole_game };

/// Those two for all scripts, their thresholds, and the checks of their flow. Only a whole game shows who
/// raises an event, and whether a fiber can have a player.
void check_scripts(Loading& loading, Extent extent);

}  // namespace passerby::content
