#pragma once

#include "protocol/wire.hpp"
#include "script/vm/call.hpp"

namespace passerby::sim {

class Run;
struct Player;
struct Systems;

/// A client's command. It starts the `.receive` handlers for its kind, or throws `Refusal`.
void receive_custom(Systems& systems, Player& player, const wire::Custom& message, bool is_muted);

/// From an instruction whose operands are a kind and then values.
wire::Custom custom_message(Run& run, const script::Call& call);

}  // namespace passerby::sim
