#pragma once

#include <array>
#include <cstdint>

#include "memory/array.hpp"
#include "memory/slab.hpp"
#include "script/limits.hpp"
#include "script/vm/image.hpp"

namespace passerby::script {

/// One thread of a script's execution. It is plain data, and has no C++ stack.
struct Fiber {
  /// The addresses of the `call`s that have not returned.
  using Calls = std::array<Address, limits::call_depth>;

  const Image* image = nullptr;
  memory::Array<Value> variables;
  /// Null until the first `call`.
  memory::Owned<Calls> calls;
  Address next = 0;
  std::uint16_t depth = 0;
  Order comparison = not_compared;
  /// The next instruction has waited for something, and is to be asked how that went.
  bool resuming = false;
};

}  // namespace passerby::script
