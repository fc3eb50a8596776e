#pragma once

#include "base/ids.hpp"
#include "base/pinned.hpp"
#include "script/vm/fiber.hpp"
#include "sim/timer_wheel.hpp"

namespace passerby::sim {

struct Character;

/// A fiber, with what a zone needs to schedule it. Whatever it waits for holds it in a `Queue`.
struct Task : Waiter, Link<Task>, Pinned {
  ~Task() {
    if (watcher != nullptr) *watcher = nullptr;
  }

  script::Fiber fiber;
  Character* owner = nullptr;
  ObjectId player = ObjectId::none;
  /// A pointer to this task, which is cleared when the task ends.
  Task** watcher = nullptr;
  bool is_main = false;
  /// Woken, and waiting for its turn.
  bool is_ready = false;
  /// Whether what it last waited for came about.
  bool fulfilled = false;
};

/// A character's tasks, which end with it.
struct OwnedTasks : List<Task, Task> {
  ~OwnedTasks() { clear_and_dispose(memory::Release()); }
};

}  // namespace passerby::sim
