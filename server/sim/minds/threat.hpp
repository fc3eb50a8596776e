#pragma once

#include <cstdint>

#include "base/ids.hpp"

namespace passerby::sim {

struct Character;
struct Npc;
struct Systems;

/// Gives the threat as it was. It stays between 0 and the largest stat. One foe too many is passed over.
std::int64_t add_threat(Systems& systems, Npc& npc, ObjectId foe, std::int64_t amount);

/// The foe with the most threat, or null. Those that it can no longer harm are forgotten.
Character* top_threat(Systems& systems, Npc& npc);

}  // namespace passerby::sim
