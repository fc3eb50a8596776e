#pragma once

#include "base/ensure.hpp"
#include "base/refusal.hpp"
#include "sim/core/event.hpp"
#include "sim/core/objects/objects.hpp"

namespace passerby::sim {

struct Traveller;

/// What a character is doing, for a feature that may forbid it.
enum class Activity : std::uint8_t {
  // Begun by a command.
  idle,
  speak,
  answer,
  set_course,
  tidy_up,
  talk,
  fight,
  use_item,
  change_equipment,
  move_goods,
  trade,
  // Under way. A trade, an attack and a barrage go by the rows above.
  walk,
  finish_skill,
  finish_use,
};

/// A command as its handler gets it. The handler makes any words of the player's own plain before it uses
/// them.
struct Command {
  Player& player;
  wire::ClientMessage& message;
  /// The gateway has refused their chat and mail. Whatever else would publish text is for its handler to
  /// refuse.
  bool is_muted;
  /// The game's scripts have had their say in it.
  bool is_vetted = false;
};

/// What such a handler throws.
inline Refusal muted() {
  return {"muted", phrase("You cannot do that while you are muted.")};
}

inline Refusal in_transit() {
  return {"in_transit", phrase("Wait until you have arrived.")};
}

/// Whether a command can make other players receive something, as often as it is sent.
enum class Affects : bool { sender, others };

/// Which feature obeys each kind of command.
struct CommandTable {
  struct Entry {
    Activity activity = Activity::idle;
    Affects affects = Affects::sender;
    /// Both throw `Refusal`. Without the second, one who is between zones is told to wait.
    std::function<void(const Command&)> obey;
    std::function<void(Traveller&, wire::ClientMessage&)> obey_in_transit;
    /// For one that is about items: which they are, for scripts to judge. It too may throw `Refusal`.
    std::function<std::vector<records::Stack>(const Command&)> stacks;
    /// Another that it amounts to as well, if any: putting one thing on takes another off.
    std::function<std::optional<wire::ClientMessage>(const Command&)> implies;
  };

  Entry& add(wire::ClientMessage::BodyCase kind, Activity activity, Affects affects,
             std::function<void(const Command&)> obey) {
    ensure(!entries.contains(kind), "one feature obeys a command");
    return entries[kind] = {activity, affects, std::move(obey)};
  }

  std::map<wire::ClientMessage::BodyCase, Entry> entries;
  /// Before any is obeyed. It may throw `Refusal`.
  Event<const Player&, Activity> checking;
  /// Then, whether a feature keeps it for later. It may throw `Refusal`.
  Event<const Command&, bool&> holding;
  Event<const Command&> obeyed;
  /// Before one is obeyed for a traveller, who has no script. It may throw `Refusal`.
  Event<const wire::ClientMessage&> checking_in_transit;
};

}  // namespace passerby::sim
