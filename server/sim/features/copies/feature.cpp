#include <fmt/core.h>

#include "sim/core/blueprint.hpp"
#include "sim/core/players/travel.hpp"
#include "sim/core/scripting/builtin.hpp"
#include "sim/features/copies/copy_chooser.hpp"
#include "sim/features/ground_items/ground_items.hpp"
#include "sim/features/stats/stats.hpp"

namespace passerby::sim {
namespace {

/// A zone's part in public copies: it lets players go to another, and if it is a further one, it closes when
/// it is no longer needed.
struct Copies {
  static constexpr std::chrono::minutes longest_empty{1};

  ZoneContext& zone;
  const Population& population;
  Travel& travel;
  const Stats& stats;
  const GroundItems& items;
  Tick closes = zone.after(longest_empty);

  [[nodiscard]] auto state() const { return std::tie(closes); }

  void plug_into(Hooks& hooks) {
    hooks.commands.add(
        wire::ClientMessage::kChangeCopy, Activity::talk, Affects::others,
        [this](const Command& command) { obey(command.player, command.message.change_copy().copy()); });
    if (zone.public_copy() == 1) return;

    hooks.players.left.subscribe([this](Player&) { closes = zone.after(longest_empty); });
    // What players have dropped lies there for its whole lifetime.
    hooks.ending.subscribe([this](bool& ends) { ends |= zone.now >= closes && !items.has_stored_piles(); });
    hooks.planning_sleep.subscribe([this](Tick& due) {
      if (!items.has_stored_piles()) due = std::min(due, closes);
    });
  }

  [[nodiscard]] bool has(std::int64_t copy) const {
    return !zone.id.is_instance() && copy >= 1 && copy <= zone.map().most_copies;
  }

  void send(Player& player, std::uint32_t copy) const {
    if (copy != zone.public_copy())
      travel.send(player, Destination{zone.id, population.position_of(player), copy});
  }

  void obey(Player& player, std::uint32_t copy) const {
    if (!has(copy)) throw Refusal("unknown_copy", phrase("This map has no such copy."));
    if (stats.is_fighting(player)) throw Refusal("fighting", phrase("You cannot do that in a fight."));
    player.allowances.take_request(zone, 0);
    send(player, copy);
  }

  Outcome change_copy(Run& run, Call& call) const {
    if (!has(call.integer(0))) return Outcome::fail("this map has no such copy");
    run.weigh(Run::heavy);
    run.journal().on_commit([this, &player = run.player(),
                             copy = static_cast<std::uint32_t>(call.integer(0))] { send(player, copy); });
    return Outcome::next();
  }
};

Value copy_number(Run& run, ObjectId /*object*/) {
  return Value(std::int64_t{run.zone().public_copy()});
}

}  // namespace

void add_copies(Blueprint& blueprint) {
  blueprint.add_realm_system<CopyChooser>();
  script::InstructionSet& set = blueprint.add_zone_system<Copies>();
  set.begin_topic("Instances");
  set.add({.name = "change_copy",
           .parameters = {script::parameter::number("copy")},
           .can_fail = true,
           .needs_player = true,
           .summary = "Sends the player to the same spot in that [public copy](maps.md#crowded-maps-split) "
                      "of this map, unless it is full.",
           .example = "change_copy 2; iffail no",
           .function = builtin<&Copies::change_copy>});
  set.add_property(
      {"map_copy", "Which public copy of its map this script runs in, from 1.", builtin<copy_number>});
}

}  // namespace passerby::sim
