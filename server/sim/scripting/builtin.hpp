#pragma once

// All that a file of built-in instructions needs.

#include "script/fault.hpp"
#include "script/instruction_set.hpp"
#include "sim/scripting/features.hpp"
#include "sim/scripting/language.hpp"
#include "sim/scripting/run.hpp"
#include "sim/systems.hpp"

namespace passerby::sim {

using script::Call;
using script::Fault;
using script::Outcome;
using script::Value;
namespace weight = script::weight;

/// For `Descriptor::function`. A zone's machine is only ever hosted by a `Run`.
template <Outcome (*Function)(Run&, Call&)>
Outcome builtin(script::Host& host, Call& call) {
  return Function(static_cast<Run&>(host), call);
}

}  // namespace passerby::sim
