#pragma once

#include "protocol/wire.hpp"

/// Shops and the bank. A script opens one, and it stays open while the player is near that NPC.
/// Each command throws `Refusal`.
namespace passerby::sim {

struct Player;
struct Systems;

void buy(Systems& systems, Player& player, const wire::Selection& selection);
void sell(Systems& systems, Player& player, const wire::Selection& selection);
/// After a reload. A player at a shop whose prices have changed is shown the new ones.
void refresh_shop(Systems& systems, Player& player);

void deposit(Systems& systems, Player& player, const wire::Selection& selection);
void withdraw(Systems& systems, Player& player, const wire::Selection& selection);

}  // namespace passerby::sim
