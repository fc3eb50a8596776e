#pragma once

#include <span>

namespace passerby::sim {

struct Npc;
struct Player;
struct Systems;

/// Rolls the loot table of its kind, and lays what comes up where it fell. For a while that is kept for those
/// who share the kill, by their party's rule. The killer is the first of them.
void drop_loot(Systems& systems, const Npc& dead, std::span<Player* const> sharers);

}  // namespace passerby::sim
