#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "protocol/records.hpp"
#include "sim/content.hpp"
#include "sim/dialogue/conversation.hpp"
#include "sim/interest/mail.hpp"
#include "sim/movement/motion.hpp"
#include "sim/scripting/task.hpp"
#include "world/definitions.hpp"
#include "world/object_head.hpp"

/// The cold fields of each kind of object. The hot ones are in `world::Columns`.
namespace passerby::sim {

/// What can walk, and run scripts.
struct Character : world::ObjectHead, Link<struct Searching> {
  using ObjectHead::ObjectHead;

  Motion motion;
  /// Null if it has no script.
  script::ImageRef image;
  /// That script's `self.` variables and parameters.
  memory::Array<script::Value> variables;
  OwnedList<Task> tasks;
  OwnedList<Timer> timers;
};

struct Npc : Character {
  static constexpr world::Kind its_kind = world::Kind::npc;
  Npc() : Character(its_kind) {}

  Role role = Role::npc;
  /// By the map, and not by a script.
  bool is_placed = false;
  /// If a script spawned it as one of the game's kinds.
  memory::Text kind_key;
  memory::Text personality;
  /// Who is told when it is killed, and how.
  ObjectId mourner = ObjectId::none;
  memory::Text mourners_event;
};

struct Player : Character, Link<struct Talking> {
  static constexpr world::Kind its_kind = world::Kind::player;
  Player() : Character(its_kind) {}

  /// Whether a command that names this epoch was sent since the last welcome or teleport.
  [[nodiscard]] bool is_current(std::uint32_t named_epoch) const {
    return named_epoch == 0 || named_epoch == epoch;
  }

  ConnectionId connection{};
  Mailbox mailbox;
  std::uint32_t epoch = 0;
  bool wants_view = false;
  Tick next_view;
  Tick last_spoke;
  /// In that tick.
  std::size_t bytes_said = 0;

  /// Its items and saved variables, in the form that they are stored in, so that nothing is lost on the
  /// way: not even an item or a variable that the game no longer knows. The place and hp in it are stale.
  std::unique_ptr<records::Character> record;
  /// The record has changed since the last commit was cut.
  bool unsaved = false;
  /// Counts changes to the items, for a trade to notice.
  std::uint32_t holdings_version = 0;
  /// The realm's number for this stay.
  std::uint64_t admission = 0;
  struct Saved {
    Vec position;
    std::int64_t hp;
    bool operator==(const Saved&) const = default;
  };
  /// What this zone last gave the store.
  std::optional<Saved> saved;
  Tick next_save;

  /// Goes at the end of this tick: to `exit`, or out of the world, or both.
  bool leaving = false;
  bool logging_out = false;
  std::optional<Place> exit;
  struct Bounces {
    std::uint32_t count = 0;
    Tick last;
  };
  /// Teleports in quick succession, each set off by the one before.
  Bounces bounces;
  /// Where they stood when scripts were last told which areas they are in.
  std::optional<Vec> areas_checked_at;

  Conversation conversation;
  /// The NPC whose shop or bank is open to the player.
  ObjectId clerk = ObjectId::none;
  /// Null for the bank. A reload renews it.
  const world::ShopDefinition* shop = nullptr;
  /// Whom the player has asked to trade, and who last asked them.
  ObjectId invited = ObjectId::none;
  ObjectId inviter = ObjectId::none;
};

struct GroundItem : world::ObjectHead, Waiter {
  static constexpr world::Kind its_kind = world::Kind::item;
  GroundItem() : ObjectHead(its_kind) {}

  /// Its key in the game's items.
  memory::Text item;
  std::uint32_t count = 0;
  /// What a player dropped is stored under this id. What a script laid down has 0, and is not stored.
  std::uint64_t pile = 0;
  /// Who dropped it, since the zone started.
  AccountId dropped_by{};
  /// Which script line laid it down.
  memory::Text origin;
  /// Until then, only this character may pick it up.
  Tick reserved_until;
  CharacterId reserved_for{};
};

/// The object as its own kind; null if it is null or of another kind.
template <class Object>
Object* as(world::ObjectHead* head) {
  if constexpr (std::is_same_v<Object, Character>) {
    return head != nullptr && head->kind != world::Kind::item ? static_cast<Object*>(head) : nullptr;
  } else {
    return head != nullptr && head->kind == Object::its_kind ? static_cast<Object*>(head) : nullptr;
  }
}

}  // namespace passerby::sim
