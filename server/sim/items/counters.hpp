#pragma once

#include "protocol/wire.hpp"

/// Shops and the bank. A script opens one, and it stays open while the player is near that NPC.
/// Each command throws `Refusal`.
namespace passerby::sim {

struct Player;
struct Systems;

void buy(Systems& systems, Player& player, const wire::Selection& selection);
void sell(Systems& systems, Player& player, const wire::Selection& selection);
void deposit(Systems& systems, Player& player, const wire::Selection& selection);
void withdraw(Systems& systems, Player& player, const wire::Selection& selection);

}  // namespace passerby::sim
