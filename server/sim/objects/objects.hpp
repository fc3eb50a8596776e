#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "protocol/records.hpp"
#include "protocol/wire.hpp"
#include "sim/chat/allowances.hpp"
#include "sim/content.hpp"
#include "sim/dialogue/conversation.hpp"
#include "sim/interest/mail.hpp"
#include "sim/interest/view_fill.hpp"
#include "sim/minds/mind.hpp"
#include "sim/movement/motion.hpp"
#include "sim/projectiles/barrage.hpp"
#include "sim/scripting/task.hpp"
#include "sim/stats/standing.hpp"
#include "world/definitions.hpp"
#include "world/object_head.hpp"

/// The cold fields of each kind of object. The hot ones are in `world::Columns`.
namespace passerby::sim {

/// What can walk, fight and run scripts. As a `Waiter`, it waits to regenerate.
struct Character : world::ObjectHead, Link<struct Searching>, Waiter {
  using ObjectHead::ObjectHead;

  Motion motion;
  /// Null if it has no script.
  script::ImageRef image;
  /// That script's `self.` variables and parameters.
  memory::Array<script::Value> variables;
  OwnedList<Task> tasks;
  OwnedList<Timer> timers;
  OwnedList<Barrage> barrages;
  Standing standing;
};

struct Npc : Character {
  static constexpr world::Kind its_kind = world::Kind::npc;
  Npc() : Character(its_kind) {}

  Role role = Role::npc;
  /// By the map, and not by a script.
  bool is_placed = false;
  /// Once it is killed: until when its killer's script can read its properties.
  Tick readable_until;
  /// The index of the spawn area that it counts towards.
  std::optional<std::uint32_t> spawn_area;
  /// Each is null if it has none. A reload renews them.
  const NpcKind* breed = nullptr;
  const Personality* personality = nullptr;
  /// By `StatId`. Empty until one changes.
  memory::Array<StatSlot> stats;
  Mind mind;
  /// Who is told when it is killed, and how.
  ObjectId mourner = ObjectId::none;
  memory::Text mourners_event;
};

struct Ties {
  records::Affiliation affiliation;
  wire::Party party;
};

struct Player : Character, Link<struct Talking> {
  static constexpr world::Kind its_kind = world::Kind::player;
  Player() : Character(its_kind) {}

  /// Whether a command that names this epoch was sent since the last welcome or teleport.
  [[nodiscard]] bool is_current(std::uint32_t named_epoch) const {
    return named_epoch == 0 || named_epoch == epoch;
  }

  [[nodiscard]] bool ignores(const std::string& name_key) const {
    return records::ignores(*record, name_key);
  }
  [[nodiscard]] std::uint64_t party() const { return ties ? ties->affiliation.party() : 0; }

  ConnectionId connection{};
  /// The one that the realm knows this stay by. A login during a fight changes only the other.
  ConnectionId first_connection{};
  Mailbox mailbox;
  ViewFill view_fill;
  std::uint32_t epoch = 0;
  bool wants_view = false;
  /// The client has been told of nothing so far.
  bool view_is_new = false;
  bool wants_projectiles = false;
  bool wants_sheet = false;
  Tick next_view;
  Allowances allowances;

  /// Its items and saved variables, in the form that they are stored in, so that nothing is lost on the
  /// way: not even an item or a variable that the game no longer knows. The rest of it is stale.
  std::unique_ptr<records::Character> record;
  /// By `StatId`. They are beside the record, so that a zone without memory can still take a player in.
  std::vector<StatSlot> stats;
  /// Counts changes to their stats, statuses and cooldowns.
  std::uint32_t standing_version = 0;
  /// The record has changed since the last commit was cut.
  bool unsaved = false;
  /// The one that has their last gain or loss.
  CommitNumber awaited_commit{};
  /// Counts changes to the items, for a trade to notice.
  std::uint32_t holdings_version = 0;
  /// The realm's number for this stay.
  std::uint64_t admission = 0;
  /// A `records::Turn`, which is passed on to the gateway.
  std::pair<std::uint64_t, std::uint64_t> turn;
  struct Saved {
    Vec position;
    std::uint32_t standing_version;
    bool operator==(const Saved&) const = default;
  };
  /// What this zone last gave the store.
  std::optional<Saved> saved;
  Tick next_save;

  /// Goes at the end of this tick: to `exit`, or out of the world, or both.
  bool leaving = false;
  bool logging_out = false;
  std::optional<Place> exit;
  /// If it is not 0, the exit is in that instance.
  std::uint64_t exit_instance = 0;
  /// They have logged out in a fight, and stay until it is over, or until then.
  std::optional<Tick> lingers_until;

  struct Assault {
    ObjectId foe = ObjectId::none;
    bool chases = false;
    bool is_listed = false;
  };

  Assault assault;
  /// How many of their commands wait for a cooldown.
  std::uint32_t held_commands = 0;
  struct Bounces {
    std::uint32_t count = 0;
    Tick last;
  };
  /// Teleports in quick succession, each set off by the one before.
  Bounces bounces;
  /// Where they stood when scripts were last told which areas they are in.
  std::optional<Vec> areas_checked_at;

  /// As the realm last told. Null if they are in no party and no guild.
  std::unique_ptr<Ties> ties;
  /// Where they stood just before they came into an area, and until when that counts as just before.
  Vec doorstep;
  Tick doorstep_until;
  /// When loot last fell to them.
  Tick last_loot;
  bool wants_quest_log = false;

  Conversation conversation;
  /// The sleeping fibers that a stun holds up.
  Queue<Task> held_up;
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
  /// And anyone of this party, if it is not 0.
  std::uint64_t reserved_party = 0;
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

template <class Object>
const Object* as(const world::ObjectHead* head) {
  return as<Object>(const_cast<world::ObjectHead*>(head));
}

inline std::span<const StatSlot> slots_of(const Character& character) {
  if (const auto* player = as<Player>(&character)) return player->stats;
  return static_cast<const Npc&>(character).stats;
}

}  // namespace passerby::sim
