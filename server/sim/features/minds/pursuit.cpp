#include <array>

#include "sim/core/blueprint.hpp"
#include "sim/core/scripting/builtin.hpp"
#include "sim/features/minds/threats.hpp"
#include "sim/features/npcs/spawner.hpp"
#include "sim/features/skills/skills.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;

// A pursuit takes one step, sleeps a moment, and starts again. So it keeps no state, and always acts on how
// things stand.

constexpr std::chrono::milliseconds step_time{200};
/// Before it learns that there is no path, so that a horde at a locked door costs little.
constexpr std::chrono::seconds pause_without_a_path{1};

Outcome conclusion(const Run& run, const char* on_failure) {
  return run.task->fulfilled ? Outcome::next() : Outcome::fail(on_failure);
}

/// The tile up to so many steps away, in a straight line, that is furthest from the danger. It is `from` if
/// none is further.
Tile refuge(const world::Terrain& terrain, Tile from, Vec danger, std::int32_t steps) {
  constexpr std::array<Tile, 8> directions{
      {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

  Tile best = from;
  for (const Tile direction : directions) {
    Tile end = from;
    for (std::int32_t step = 0;
         step < steps && terrain.is_walkable(end, terrain.tiling().beside(end, direction)); ++step)
      end = terrain.tiling().beside(end, direction);
    if (squared_distance(terrain.centre_of(end), danger) > squared_distance(terrain.centre_of(best), danger))
      best = end;
  }
  return best;
}

struct Pursuit {
  Population& population;
  Scheduler& scheduler;
  Movement& movement;
  Stats& stats;
  Spawner& spawner;
  Teams& teams;
  Skills& skills;
  Threats& threats;

  Outcome again_at(Run& run, Tick due) const {
    run.journal().on_commit([this, &run, due] { scheduler.wake_at(*run.task, due); });
    return Outcome::retry();
  }

  void stand_still(Run& run, Npc& npc) const {
    run.journal().on_commit([this, &npc] { movement.halt(npc); });
  }

  /// Even an end that is known at once takes a tick, so that a loop round the instruction cannot spin.
  Outcome conclude(Run& run, Npc& npc, bool succeeded, std::chrono::milliseconds delay = {}) const {
    stand_still(run, npc);
    run.task->fulfilled = succeeded;
    again_at(run, run.zone().after(delay));
    return Outcome::await();
  }

  Outcome step_to(Run& run, Npc& npc, Tile goal) const {
    if (!run.zone().terrain().connects(run.zone().tile_of(run.here()), goal))
      return conclude(run, npc, false, pause_without_a_path);
    run.weigh(Run::heavy);
    run.journal().on_commit([this, &npc, goal] { std::ignore = movement.follow(npc, goal); });
    return again_at(run, run.zone().after(step_time));
  }

  bool has_strayed(const Run& run, Npc& npc) const {
    const auto leash = static_cast<Millitiles>(stats.value(npc, world::StatId::leash)) * one_tile;
    return leash > 0 && !within(run.zone().centre_of(spawner.origin_of(npc).home), run.here(), leash);
  }

  Outcome attack(Run& run, Call& call) const {
    if (call.resumed()) return conclusion(run, "it has no foe that it can reach within its leash");
    Npc& npc = run.self_as_npc();
    const SkillDefinition* skill = skills.attack_of(npc);
    if (skill == nullptr)
      throw Fault(R"(this NPC has no attack; give its kind one, or the game a skill named "{}")",
                  default_attack);
    Character* foe = call.size() > 0 ? run.source(call, 0) : threats.top(npc);
    if (foe == nullptr || !teams.is_enemy(npc, *foe) || has_strayed(run, npc))
      return conclude(run, npc, false);

    const Aim aim{foe->id, run.zone().tile_of(population.position_of(*foe))};
    const std::optional<Hindrance> hindrance = skills.hindrance(npc, *skill, aim);
    const bool must_approach = hindrance && hindrance->is_distance;
    if (!must_approach || run.zone().terrain().connects(run.zone().tile_of(run.here()), aim.tile)) {
      // Being hunted is a fight too, before the first blow.
      run.journal().on_commit([this, &npc, foe] {
        stats.draw_into_fight(npc);
        stats.draw_into_fight(*foe);
      });
    }
    if (must_approach) return step_to(run, npc, aim.tile);
    if (hindrance || !skills.is_ready(npc, *skill)) {
      stand_still(run, npc);
      const Tick soon = run.zone().after(step_time);
      return again_at(run, hindrance ? soon : std::min(soon, skills.ready_at(npc, *skill)));
    }
    run.weigh(Run::heavy);
    run.journal().on_commit(
        [this, &npc, key = run.make_text(skill->key), aim] { skills.order(npc, key, aim); });
    return conclude(run, npc, true);
  }

  Outcome chase(Run& run, Call& call) const {
    if (call.resumed()) return conclusion(run, "it is gone, or cannot be reached within the leash");
    Npc& npc = run.self_as_npc();
    const world::ObjectHead* quarry = population.find(call.object(0));
    if (quarry == nullptr || has_strayed(run, npc)) return conclude(run, npc, false);
    const Vec there = population.position_of(*quarry);
    const Millitiles near = call.size() > 1 ? std::max(Run::radius(call, 1), one_tile) : one_tile;
    if (run.zone().terrain().reaches(run.here(), there, near)) return conclude(run, npc, true);
    return step_to(run, npc, run.zone().tile_of(there));
  }

  Outcome flee(Run& run, Call& call) const {
    if (call.resumed()) return conclusion(run, "it is cornered, or was stopped");
    Npc& npc = run.self_as_npc();
    const Character* danger = run.source(call, 0);
    if (danger == nullptr) return conclude(run, npc, true);
    const std::int64_t steps = std::clamp<std::int64_t>(call.size() > 1 ? call.integer(1) : 4, 1, 32);
    run.charge(static_cast<std::size_t>(steps));
    const Tile here = run.zone().tile_of(run.here());
    const Tile goal =
        refuge(run.zone().terrain(), here, population.position_of(*danger), static_cast<std::int32_t>(steps));
    return goal == here ? conclude(run, npc, false, step_time) : movement.start_walk(run, goal);
  }
};

}  // namespace

void add_pursuit_instructions(Blueprint& blueprint) {
  script::InstructionSet& set = blueprint.add_zone_system<Pursuit>();
  set.begin_topic("Minds");
  set.add({.name = "attack",
           .parameters = {optional(input("ref"))},
           .can_fail = true,
           .waits = true,
           .summary =
               "Comes within reach, waits for the cooldown, and strikes once with this NPC's attack. The "
               "default is whoever "
               "has the most threat meanwhile. It fails with no foe, a second after finding no path, or past "
               "the `leash`.",
           .example = "attack player; print player.hp",
           .function = builtin<&Pursuit::attack>});
  set.add({.name = "chase",
           .parameters = {reference(), optional(number("tiles"))},
           .can_fail = true,
           .waits = true,
           .summary = "Follows until it is that near, by default 1, and in sight. It fails in the same ways.",
           .example = "chase player; print x",
           .function = builtin<&Pursuit::chase>});
  set.add({.name = "flee",
           .parameters = {input("ref"), optional(number("tiles"))},
           .can_fail = true,
           .waits = true,
           .summary = "Makes one dash away from it, of up to so many tiles: 4 by default, and 32 at most. It "
                      "fails if it is cornered.",
           .example = "flee player; distance n, player; print n",
           .function = builtin<&Pursuit::flee>});
}

}  // namespace passerby::sim
