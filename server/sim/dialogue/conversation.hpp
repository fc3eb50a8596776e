#pragma once

#include <cstdint>

#include "base/geometry.hpp"
#include "sim/scripting/task.hpp"

namespace passerby::sim {

/// A player's side of a talk with an NPC.
struct Conversation : Pinned {
  ~Conversation() {
    if (task != nullptr) task->watcher = nullptr;
  }

  /// The `talk` handler's fiber. It becomes null when that ends.
  Task* task = nullptr;
  /// The page that waits for an answer, or 0.
  std::uint32_t prompt = 0;
  std::int32_t choices = 0;
  std::int32_t answer = 0;
  /// When that page has gone unanswered for too long.
  Tick deadline;
  /// The target of a `talk` that waits for the fiber to have its turn, or 0.
  std::uint32_t held_target = 0;
};

}  // namespace passerby::sim
