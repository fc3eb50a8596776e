#pragma once

#include <cstdint>

#include "base/ids.hpp"

namespace passerby::sim {

struct Character;
struct Player;
struct Systems;

/// At the end of the run that killed them. `killer` may be null, and an NPC may be retired already.
void die(Systems& systems, Character& victim, Character* killer, std::uint8_t hops);

/// A client's command. It throws `Refusal`.
void respawn(Systems& systems, Player& player);

}  // namespace passerby::sim
