#include <algorithm>
#include <array>

#include "sim/core/blueprint.hpp"
#include "sim/features/items/scripted_deals.hpp"
#include "sim/features/npcs/placements.hpp"
#include "sim/features/quests/lockouts.hpp"
#include "sim/features/quests/quests.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;

using State = Quests::State;

constexpr int most_active = 50;

const QuestDefinition& quest_named(Run& run, const Call& call, std::size_t index = 0) {
  const QuestDefinition* quest = run.zone().content().find<QuestDefinition>(call.text(index).view());
  if (quest == nullptr) throw Fault("the game has no quest '{}'", call.text(index).view());
  run.charge(1 + quest->objectives.size() + static_cast<std::size_t>(run.player().record->quests_size()) / 8);
  return *quest;
}

bool is_under_way(State state) {
  return state == State::active || state == State::ready;
}

void close(records::Quest& entry) {
  entry.set_active(false);
  entry.clear_progress();
}

Outcome describe_quest(Run& run, Call& call) {
  const QuestDefinition& quest = quest_named(run, call, 2);
  call.put(0, Value(run.make_text(phrase(quest.name))));
  call.put(1, Value(run.make_text(phrase(quest.text))));
  return Outcome::next();
}

struct QuestInstructions {
  Population& population;
  Scheduler& scheduler;
  Stats& stats;
  Placements& placements;
  Inventories& inventories;
  Calendar& calendar;
  Quests& quests;

  State state_of(const Run& run, const QuestDefinition& quest) const {
    return quests.state_of(run.player(), quest);
  }

  records::Quest& edit(Run& run, const QuestDefinition& quest) const {
    Player& player = run.player();
    run.charge(10 + static_cast<std::size_t>(player.record->quests_size() + player.record->lockouts_size()));
    run.weigh(24 * static_cast<std::size_t>(player.record->quests_size() + player.record->lockouts_size()));
    quests.edit_within(run.journal(), player);
    return Quests::entry_for(player, quest.key);
  }

  bool stands_in(const Run& run, const std::string& place) const {
    const Vec position = population.position_of(run.player());
    const auto is_there = [&](std::size_t index) {
      const Placement& area = run.zone().map().placements[index];
      return area.name == place && area.outline.contains(position);
    };
    return place == run.zone().id.map || std::ranges::any_of(placements.areas(), is_there);
  }

  Outcome start_quest(Run& run, Call& call) const {
    const QuestDefinition& quest = quest_named(run, call);
    if (state_of(run, quest) != State::available)
      return Outcome::fail("the quest is not available to the player");
    const auto& all = run.player().record->quests();
    const auto counts = [&](const records::Quest& each) {
      return each.active() && run.zone().content().find<QuestDefinition>(each.key()) != nullptr;
    };
    if (std::count_if(all.begin(), all.end(), counts) >= most_active)
      return Outcome::fail("the player's quest log is full");
    records::Quest& entry = edit(run, quest);
    entry.set_active(true);
    for (const Objective& objective : quest.objectives) {
      if (objective.kind == Objective::Kind::visit && stands_in(run, objective.target))
        Quests::advance(entry, objective, 1);
    }
    run.journal().on_commit([this, &player = run.player(), key = call.value(0), hops = run.next_hop(call)] {
      scheduler.raise_next_tick(&player, {"quest_start", player.id, {&key, 1}}, hops);
    });
    return Outcome::next();
  }

  Outcome finish_quest(Run& run, Call& call) const {
    const QuestDefinition& quest = quest_named(run, call);
    if (state_of(run, quest) != State::ready) return Outcome::fail("the quest is not ready to be finished");
    Player& player = run.player();
    const Outcome paid = make_deal(
        run, inventories, "quest " + quest.key, "the bag has no room for the rewards", [&](Deal& deal) {
          for (const Objective& objective : quest.objectives) {
            if (objective.kind == Objective::Kind::collect)
              deal.destroy(deal.take({&player}, {objective.target, objective.count}));
          }
          for (const auto& [item, count] : quest.reward_items)
            deal.create(player, inventories.definition(item), count);
        });
    if (paid.kind == Outcome::Kind::fail) return paid;

    records::Quest& entry = edit(run, quest);
    close(entry);
    entry.set_times_done(std::max(entry.times_done(), entry.times_done() + 1));
    if (quest.repeat) lock_out(*player.record, quest.lockout(), *quest.repeat, calendar, run.zone().rules);
    for (const auto& [stat, amount] : quest.reward_stats)
      stats.put(run, player, stat, std::min(stats.base(player, stat), world::largest_stat) + amount);
    return Outcome::next();
  }

  Outcome abandon_quest(Run& run, Call& call) const {
    const QuestDefinition& quest = quest_named(run, call);
    if (is_under_way(state_of(run, quest))) close(edit(run, quest));
    return Outcome::next();
  }

  Outcome advance_quest(Run& run, Call& call) const {
    const QuestDefinition& quest = quest_named(run, call);
    const auto is_meant = [&](const Objective& each) {
      return each.kind != Objective::Kind::collect && each.target == call.text(1).view();
    };
    const auto objective = std::ranges::find_if(quest.objectives, is_meant);
    if (objective == quest.objectives.end())
      throw Fault("the quest '{}' has no objective '{}' that can be advanced", quest.key,
                  call.text(1).view());
    if (is_under_way(state_of(run, quest)))
      Quests::advance(edit(run, quest), *objective, call.size() > 2 ? call.integer(2) : 1);
    return Outcome::next();
  }

  Outcome quest_state(Run& run, Call& call) const {
    constexpr std::array names{"locked", "available", "active", "ready", "done"};
    call.put(0,
             Value(run.make_text(names[static_cast<std::size_t>(state_of(run, quest_named(run, call, 1)))])));
    return Outcome::next();
  }

  Outcome switch_quest(Run& run, Call& call) const {
    const State state = state_of(run, quest_named(run, call));
    return state == State::locked || state == State::done
               ? Outcome::next()
               : Outcome::jump(call.label(static_cast<std::size_t>(state)));
  }
};

}  // namespace

void add_quest_instructions(Blueprint& blueprint) {
  script::InstructionSet& set = blueprint.add_zone_system<QuestInstructions>();
  const script::Parameter quest = name_of(QuestDefinition::category);
  set.begin_topic("Quests and lockouts");
  set.add({.name = "switch_quest",
           .parameters = {quest, label("available"), label("active"), label("ready")},
           .needs_player = true,
           .summary = "Jumps by how the player stands with the quest. If it is locked or done, it goes on.",
           .example = R"(switch_quest "errand", yes, no, no)",
           .function = builtin<&QuestInstructions::switch_quest>});
  set.add({.name = "quest_state",
           .parameters = {output("state"), quest},
           .needs_player = true,
           .summary = R"(Gives "locked", "available", "active", "ready" or "done".)",
           .example = R"(quest_state s, "errand"; print s)",
           .function = builtin<&QuestInstructions::quest_state>});
  set.add({.name = "describe_quest",
           .parameters = {output("name"), output("text"), quest},
           .needs_player = true,
           .summary = "Gives what its definition says to players.",
           .example = R"(describe_quest s, l, "errand"; print s)",
           .function = builtin<describe_quest>});
  set.add({.name = "start_quest",
           .parameters = {quest},
           .can_fail = true,
           .needs_player = true,
           .summary = "Puts one that is available into the player's log, which holds 50.",
           .example = R"(start_quest "errand"; quest_state s, "errand"; print s)",
           .function = builtin<&QuestInstructions::start_quest>});
  set.add(
      {.name = "advance_quest",
       .parameters = {quest, string("objective"), optional(number("count"))},
       .needs_player = true,
       .summary =
           "Counts towards the objective with that target, by default once, if the player is on the quest.",
       .example = R"(start_quest "errand"; advance_quest "errand", "bell"; quest_state s, "errand"; print s)",
       .function = builtin<&QuestInstructions::advance_quest>});
  set.add(
      {.name = "finish_quest",
       .parameters = {quest},
       .can_fail = true,
       .needs_player = true,
       .summary = "For one that is ready: takes what was to be collected, gives the rewards, and marks it "
                  "done. All of that, or nothing.",
       .example =
           R"(start_quest "errand"; advance_quest "errand", "bell"; finish_quest "errand"; count_item n, "gold"; print n)",
       .function = builtin<&QuestInstructions::finish_quest>});
  set.add({.name = "abandon_quest",
           .parameters = {quest},
           .needs_player = true,
           .summary = "Takes it out of the log, with its progress, if it is there.",
           .example = R"(start_quest "errand"; abandon_quest "errand"; quest_state s, "errand"; print s)",
           .function = builtin<&QuestInstructions::abandon_quest>});
  set.add_event({"quest_start", "quest", true, "On the player's script: they have taken up a quest."});
}

}  // namespace passerby::sim
