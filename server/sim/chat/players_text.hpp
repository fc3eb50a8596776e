#pragma once

#include "protocol/wire.hpp"
#include "sim/objects/objects.hpp"

/// The one list of the places where a command has words of the player's own. Names are not among them, since
/// they have stricter rules.
namespace passerby::sim {

void make_text_plain(wire::ClientMessage& command);

/// Whether a muted player must be refused. The gateway has done that for chat and mail, and a custom
/// message is judged by the script that it is for.
[[nodiscard]] bool publishes_text(const Player& player, const wire::ClientMessage& command);

/// Whether it can make other players receive something, as often as it is sent.
[[nodiscard]] bool reaches_others(const wire::ClientMessage& command);

}  // namespace passerby::sim
