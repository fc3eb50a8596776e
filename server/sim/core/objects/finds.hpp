#pragma once

#include "sim/core/scripting/builtin.hpp"

namespace passerby::sim {

/// Objects, each with its squared distance.
using Finds = std::vector<std::pair<std::int64_t, ObjectId>>;

/// Ends an instruction whose first operand gets a list of them.
inline Outcome put_nearest_first(Run& run, const Call& call, Finds finds) {
  run.charge(finds.size());
  std::ranges::sort(finds);
  script::List list = run.make_list(finds.size());
  for (const auto& [squared, id] : finds) list.push(Value(id));
  call.put(0, Value(std::move(list)));
  return Outcome::next();
}

}  // namespace passerby::sim
