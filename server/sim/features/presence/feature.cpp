#include "sim/core/blueprint.hpp"
#include "sim/core/objects/finds.hpp"
#include "sim/features/npcs/placements.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;

struct AreaInstructions {
  Population& population;
  Nearby& nearby;
  Placements& placements;

  Outcome players_in(Run& run, Call& call) const {
    std::vector<const Outline*> bounds;
    if (call.size() > 1) {
      run.charge(placements.areas().size() / 4);
      for (const std::size_t index : placements.areas()) {
        const Placement& area = run.zone().map().placements[index];
        if (area.name == call.text(1).view()) bounds.push_back(&area.outline);
      }
      if (bounds.empty()) return Outcome::fail("this map has no area of that name");
    }
    run.charge(population.player_count() * (1 + bounds.size()) / 8);
    Finds finds;
    for (const Player* player : nearby.all_players()) {
      const Vec there = population.position_of(*player);
      if (bounds.empty() ||
          std::ranges::any_of(bounds, [&](const Outline* each) { return each->contains(there); }))
        finds.emplace_back(squared_distance(run.here(), there), player->id);
    }
    return put_nearest_first(run, call, std::move(finds));
  }
};

}  // namespace

void add_presence_events(Blueprint& blueprint);
void add_crossings(Blueprint& blueprint);

void add_presence(Blueprint& blueprint) {
  add_presence_events(blueprint);
  add_crossings(blueprint);
  script::InstructionSet& set = blueprint.add_zone_system<AreaInstructions>();
  set.begin_topic("Finding");
  set.add({.name = "players_in",
           .parameters = {output("list"), optional(string("area"))},
           .can_fail = true,
           .unwatched = Unwatched::is_harmless,
           .summary = "Lists the players in this zone, or in its areas of that name, nearest first.",
           .example = R"(players_in l, "yard"; length n, l; print n)",
           .function = builtin<&AreaInstructions::players_in>});
}

}  // namespace passerby::sim
