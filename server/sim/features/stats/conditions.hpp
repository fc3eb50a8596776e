#pragma once

#include "base/phrase.hpp"
#include "sim/core/players/command_table.hpp"
#include "sim/features/stats/stat_block.hpp"
#include "world/columns.hpp"

namespace passerby::sim {

/// A state that forbids something. A client is told both texts.
struct Impairment {
  const char* code;
  PhraseView message;
};

/// What the dead and the stunned cannot do. Null if the character is free to do that.
[[nodiscard]] const Impairment* impairment_for(Activity activity, const StatBlock& block, world::Marks marks);

}  // namespace passerby::sim
