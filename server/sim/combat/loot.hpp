#pragma once

namespace passerby::sim {

struct Npc;
struct Player;
struct Systems;

/// Rolls the loot table of its kind, and lays what comes up where it fell. That is kept for the killer for a
/// while.
void drop_loot(Systems& systems, const Npc& dead, const Player* killer);

}  // namespace passerby::sim
