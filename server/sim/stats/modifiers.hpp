#pragma once

#include "sim/objects/objects.hpp"

namespace passerby::sim {

/// Room for the product of any two stats.
__extension__ using Wide = __int128;

/// An attribute's base, with what the character's equipment, statuses and personality do to it.
std::int64_t modified(std::int64_t base, world::StatId stat, const Character& character,
                      const Content& content);

bool is_stunned(const Character& character);

}  // namespace passerby::sim
