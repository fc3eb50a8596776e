#pragma once

#include "protocol/wire.hpp"
#include "script/vm/call.hpp"

namespace passerby::sim {

class Run;

/// For a client's. Throws `Refusal` if a field's name is not plain text.
void make_values_plain(wire::Custom& message);
/// As a list. Throws `Refusal` for what a script has no value for.
script::Literal values_in(const wire::Custom& message);
/// From an instruction whose operands are a kind and then values.
wire::Custom custom_message(Run& run, const script::Call& call);

}  // namespace passerby::sim
