#pragma once

#include <cstdint>

#include "memory/array.hpp"
#include "memory/slab.hpp"
#include "script/vm/image.hpp"

namespace passerby::script {

/// A `call` that has not returned.
struct Frame {
  memory::Owned<Frame> outer;
  /// What the routine's variables held before it.
  memory::Array<Value> saved;
  Address call = 0;
};

/// One thread of a script's execution. It is plain data, and has no C++ stack.
struct Fiber {
  ImageRef image;
  memory::Array<Value> variables;
  /// The innermost.
  memory::Owned<Frame> frame;
  Address next = 0;
  std::uint16_t depth = 0;
  Order comparison = not_compared;
  /// The next instruction has waited for something, and is to be asked how that went.
  bool resuming = false;
};

}  // namespace passerby::script
