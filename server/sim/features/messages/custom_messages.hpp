#pragma once

#include "protocol/wire.hpp"
#include "script/vm/call.hpp"

namespace passerby::sim {

class Run;

/// From an instruction whose operands are a kind and then values.
wire::Custom custom_message(Run& run, const script::Call& call);

}  // namespace passerby::sim
