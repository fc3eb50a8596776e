#include "sim/features.hpp"

#include "sim/core/core.hpp"

namespace passerby::sim {

const Blueprint& all_features() {
  static const Blueprint all = [] {
    Blueprint blueprint;
    add_core_instructions(blueprint);
#include <features.inc>
    return blueprint;
  }();
  return all;
}

const script::InstructionSet& language() {
  return all_features().language();
}

}  // namespace passerby::sim
