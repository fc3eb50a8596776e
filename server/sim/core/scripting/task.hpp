#pragma once

#include <span>
#include <string_view>
#include <tuple>
#include <utility>

#include "base/ids.hpp"
#include "base/pinned.hpp"
#include "script/vm/fiber.hpp"
#include "script/vm/journal.hpp"
#include "sim/core/checkpoint/archive.hpp"
#include "sim/core/containers/timer_wheel.hpp"

namespace passerby::sim {

struct Character;

/// A fiber, with what a zone needs to schedule it. Whatever it waits for holds it in a `Queue`.
struct Task : Waiter, Link<Task>, Pinned {
  ~Task() { drop_watcher(); }

  void drop_watcher() {
    if (watcher != nullptr) *std::exchange(watcher, nullptr) = nullptr;
  }

  /// To a fiber that it starts, or a timer that will start one.
  template <class Heir>
  void pass_on_to(Heir& heir) const {
    heir.instigator = instigator;
    heir.subject = player != ObjectId::none ? player : subject;
  }

  /// Extra ones are dropped.
  void take_arguments(const script::Handler& handler, std::span<const script::Value> arguments) const {
    for (std::size_t index = 0; index < std::min(handler.receivers.size(), arguments.size()); ++index) {
      for (const std::uint32_t variable : handler.receivers[index])
        fiber.variables[variable] = arguments[index];
    }
  }

  [[nodiscard]] auto state() const {
    return std::tie(fiber.next, fiber.comparison, fiber.resuming, fiber.variables, fiber.frame, due, owner,
                    player, instigator, subject, guest, hops, is_superseded, is_woken, is_asleep, fulfilled,
                    has_kept_room);
  }
  void checkpoint(Archive& archive) {
    archive(state(), fiber.image, fiber.depth, is_main, is_guest, is_owed, is_last_words, reports_to);
  }

  script::Fiber fiber;
  Character* owner = nullptr;
  ObjectId player = ObjectId::none;
  /// The player whose command started it, and who pays for what it sends to others.
  ObjectId instigator = ObjectId::none;
  /// The player of the fiber whose signal or timer started it. It may speak of what they were given there.
  ObjectId subject = ObjectId::none;
  /// Another's pointer to this task, such as a conversation's, which is cleared when the task ends.
  Task** watcher = nullptr;
  /// If it runs one of the game's guest scripts, such as an item's: its key.
  memory::Text guest;
  /// How many events in a row, with no wait between them, led to this run.
  std::uint8_t hops = 0;
  bool is_main = false;
  /// It was the main fiber until a reload, and lives only to finish its conversation.
  bool is_superseded = false;
  /// What `Scheduler::is_ready` goes by: it was woken, or it wakes at its tick without being touched.
  bool is_woken = false;
  bool is_asleep = false;
  /// Whether what it last waited for came about.
  bool fulfilled = false;
  /// It does not run its owner's present script, but a guest script or an older one. So that script's
  /// `self.` variables and parameters follow the fiber's own variables.
  bool is_guest = false;
  /// It is a reflex that has yet to start. A player does not leave the zone before it has.
  bool is_owed = false;
  /// It runs although its owner is gone, and keeps the body from being destroyed.
  bool is_last_words = false;
  /// The fibers for its event's other handlers may take the room that is kept beyond the quota.
  bool has_kept_room = false;
  /// Whom the scheduler tells of each of its runs.
  enum class Listener : std::uint8_t { nobody, api_caller, command };
  Listener reports_to = Listener::nobody;
};

/// A named timer of one character.
struct Timer : Waiter, Link<Timer>, Pinned {
  [[nodiscard]] auto state() const { return std::tie(event, guest, arguments, due, interval); }
  void checkpoint(Archive& archive) { archive(state(), owner, instigator, subject); }
  Character* owner = nullptr;
  memory::Text event;
  /// If a guest script started it: its key.
  memory::Text guest;
  memory::Array<script::Value> arguments;
  /// As in `Task`.
  ObjectId instigator = ObjectId::none;
  ObjectId subject = ObjectId::none;
  /// 0 if it runs out only once.
  Ticks interval;
};

/// What a character has, and ends with it.
template <class Element>
struct OwnedList : List<Element, Element> {
  ~OwnedList() { this->clear_and_dispose(memory::Release()); }

  void checkpoint(Archive& archive) {
    archive.make_elements(*this);
    for (const Element& each : *this) archive(each);
  }
};

/// Takes the element from its owner's list. The journal keeps it until the run has ended.
template <class Element>
void remove_within(script::Journal& journal, OwnedList<Element>& list, Element& element) {
  leave_list<Element>(element);
  journal.on_undo(
      [&list, removed = memory::Owned<Element>(&element)]() mutable { list.push_back(*removed.release()); });
}

/// An event, as it happens.
struct Cue {
  std::string_view event;
  ObjectId player = ObjectId::none;
  std::span<const script::Value> arguments;
  /// As in `Task`.
  ObjectId instigator = ObjectId::none;
};

}  // namespace passerby::sim
