#pragma once

#include <cstdint>
#include <string>

#include "sim/core/checkpoint/archive.hpp"
#include "sim/core/objects/objects.hpp"

namespace passerby::sim {

/// A player's side of a talk with a script. It is linked while it is open.
struct Conversation : Link<Conversation>, Pinned {
  /// What a page asks for.
  enum class Wants : std::uint8_t { anything, choice, text, number };

  ~Conversation() {
    if (task != nullptr) task->drop_watcher();
  }

  [[nodiscard]] auto state() const {
    return std::tie(task, queue, is_talk, prompt, wants, least, most, deadline, answer, typed, held_target);
  }
  void checkpoint(Archive& archive) {
    archive(state());
    if (task != nullptr) task->watcher = &task;
  }

  Player* owner = nullptr;
  /// The fiber that has the player's ear. It becomes null when that ends.
  Task* task = nullptr;
  /// The fibers that have a page to show once it has.
  Queue<Task> queue;
  /// The player began it, with `talk`. Only then does it last between pages, and end if they walk away.
  bool is_talk = false;

  /// The page that waits for an answer, or 0.
  std::uint32_t prompt = 0;
  Wants wants = Wants::anything;
  /// Of the choice, the number, or the text's length.
  std::int64_t least = 0;
  std::int64_t most = 0;
  /// When that page has gone unanswered for too long.
  Tick deadline;

  /// The choice or the number.
  std::int64_t answer = 0;
  std::string typed;

  /// The target of a `talk` that waits for the fiber to have its turn, or 0.
  std::uint32_t held_target = 0;
};

}  // namespace passerby::sim
