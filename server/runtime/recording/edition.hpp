#pragma once

#include <string>

#include "content/game.hpp"
#include "runtime/recording/block_file.hpp"

namespace passerby::runtime {

/// Reads a loaded game's files again, for a recording. The caller must see that they have not changed since.
/// Throws `std::runtime_error`.
recording::Edition copy_game(const content::Game& game, const std::string& folder,
                             const content::Settings& at_start);

}  // namespace passerby::runtime
