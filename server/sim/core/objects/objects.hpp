#pragma once

#include "base/translations.hpp"
#include "sim/core/interest/send_buffer.hpp"
#include "sim/core/interest/view_fill.hpp"
#include "sim/core/players/allowances.hpp"
#include "sim/core/scripting/task.hpp"
#include "sim/core/zone_id.hpp"
#include "sim/definitions/content.hpp"
#include "world/object_head.hpp"

/// What the core needs of each kind of object. The hot fields are in `world::Columns`, and a feature's are in
/// its `Component`s.
namespace passerby::sim {

/// What can run scripts. Its fibers and timers end with it.
struct Character : world::ObjectHead {
  using ObjectHead::ObjectHead;

  [[nodiscard]] auto state() const { return std::tie(program, variables, tasks, timers); }

  /// Null if it has no script.
  script::ImageRef image;
  /// That script's `self.` variables and parameters.
  memory::Array<script::Value> variables;
  OwnedList<Task> tasks;
  OwnedList<Timer> timers;
  /// One of its fibers has had a run since a feature last cleared this.
  bool has_run = false;
};

struct Npc : Character {
  static constexpr world::Kind its_kind = world::Kind::npc;
  Npc() : Character(its_kind) {}

  [[nodiscard]] auto own_state() const { return std::tie(role, readable_until, master, breed, personality); }
  [[nodiscard]] auto state() const { return std::tuple_cat(Character::state(), own_state()); }

  Role role = Role::npc;
  /// Once it is retired: until when other scripts can read its properties.
  Tick readable_until;
  /// The player whose companion it is, if any.
  ObjectId master = ObjectId::none;
  /// Each is null if it has none. A reload renews them.
  const NpcKind* breed = nullptr;
  const Personality* personality = nullptr;
};

/// One stay of a character in this zone. No other zone has the character meanwhile, and the record is never
/// null.
struct Player : Character {
  static constexpr world::Kind its_kind = world::Kind::player;
  Player() : Character(its_kind) {}

  /// Whether a command that names this epoch was sent since the last welcome or teleport.
  [[nodiscard]] bool is_current(std::uint32_t named_epoch) const {
    return named_epoch == 0 || named_epoch == epoch;
  }

  [[nodiscard]] auto own_state() const {
    return std::tie(connection, epoch, view_fill, wants_view, next_view, allowances, record, saving,
                    admission, lingers_until, bounces);
  }
  [[nodiscard]] auto state() const { return std::tuple_cat(Character::state(), own_state()); }

  ConnectionId connection{};
  /// The one that the realm knows this stay by. A login while they linger changes only the other.
  ConnectionId first_connection{};
  SendQueue send_queue;
  ViewFill view_fill;
  std::uint32_t epoch = 0;
  /// The game's nearest to that of their record. A reload renews it.
  Language language{};
  bool wants_view = false;
  /// The client has been told of nothing so far.
  bool view_is_new = false;
  Tick next_view;
  Allowances allowances;

  /// As it was stored. Most features work on their part of it in place, so that nothing is lost on the way:
  /// not even what the game no longer knows. A part that is kept elsewhere is stale here, until
  /// `PlayerEvents::saving`.
  std::unique_ptr<records::Character> record;

  /// What `PlayerSaves` knows of them.
  struct Saving {
    /// The record goes into the next commit.
    bool is_due = false;
    /// The one that has their last gain or loss.
    CommitNumber awaited_commit{};
    /// Where this zone last stored them. Nothing if more than that has changed since.
    std::optional<Vec> position;
    Tick next;
  };
  Saving saving;

  /// The realm's number for this stay.
  std::uint64_t admission = 0;
  /// A `records::Turn`, which is passed on to the gateway.
  std::pair<std::uint64_t, std::uint64_t> turn;

  /// Goes at the end of this tick: to `exit`, or out of the world, or both.
  bool leaving = false;
  bool logging_out = false;
  std::optional<Destination> exit;
  /// They have logged out while a feature detains them, and stay until it lets go, or until then.
  std::optional<Tick> lingers_until;

  struct Bounces {
    std::uint32_t count = 0;
    Tick last;
  };
  /// Teleports in quick succession, each set off by the one before.
  Bounces bounces;
};

struct GroundItem : world::ObjectHead {
  static constexpr world::Kind its_kind = world::Kind::item;
  GroundItem() : ObjectHead(its_kind) {}
};

template <class Object>
constexpr bool is_a(world::Kind kind) {
  if constexpr (std::is_same_v<Object, Character>) {
    return kind != world::Kind::item;
  } else {
    return kind == Object::its_kind;
  }
}

/// The object as its own kind; null if it is null or of another kind.
template <class Object>
Object* as(world::ObjectHead* head) {
  return head != nullptr && is_a<Object>(head->kind) ? static_cast<Object*>(head) : nullptr;
}

template <class Object>
const Object* as(const world::ObjectHead* head) {
  return as<Object>(const_cast<world::ObjectHead*>(head));
}

}  // namespace passerby::sim
