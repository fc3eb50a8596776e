#include <algorithm>

#include "sim/core/blueprint.hpp"
#include "sim/core/scripting/builtin.hpp"
#include "sim/features/npcs/spawner.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;

struct Routines {
  Scheduler& scheduler;
  Movement& movement;
  Spawner& spawner;
  /// Where on its route each patrol is heading.
  Component<Npc, std::optional<std::uint32_t>> next_stops{};

  void plug_into(Hooks& hooks) { hooks.components.add(next_stops); }

  Outcome wander(Run& run, Call& call) const {
    if (call.resumed()) return Outcome::next();
    constexpr int most_tries = 8;
    const Tile home = spawner.origin_of(run.self_as_npc()).home;
    const Millitiles radius = Run::radius(call, 0);
    Random& random = run.zone().random;
    const Tiling& tiling = run.zone().terrain().tiling();
    // Where rows are shifted, one more may have its centre within reach.
    const auto draw = [&](Millitiles pitch) {
      const std::int64_t reach = (radius + (tiling.has_squares() ? 0 : pitch / 2)) / pitch;
      return random.between(-reach, reach);
    };
    for (int tries = 0; tries < most_tries; ++tries) {
      const std::int64_t column = home.x + draw(tiling.pitch().x);
      const Tile drawn = clamped_tile(column, home.y + draw(tiling.pitch().y));
      if (within(run.zone().centre_of(home), run.zone().centre_of(drawn), radius) &&
          run.zone().terrain().connects(run.zone().tile_of(run.here()), drawn))
        return movement.start_walk(run, drawn);
    }
    return movement.start_walk(run, home);
  }

  Outcome patrol(Run& run, Call& call) const {
    std::optional<std::uint32_t>& next_stop = next_stops[run.self_as_npc()];
    if (call.resumed()) {
      run.journal().assign(next_stop, std::optional(next_stop.value_or(0) + 1));
      return Outcome::next();
    }
    const std::vector<Tile>* stops = find_in(run.zone().map().routes, run.as_text(call.value(0)).view());
    if (stops == nullptr)
      throw Fault("this map has no line or polygon named '{}'", run.as_text(call.value(0)).view());
    std::size_t stop = next_stop.value_or(0) % stops->size();
    if (!next_stop) {
      run.charge(stops->size() / 8);
      const auto how_far = [&run, here = run.here()](Tile each) {
        return squared_distance(here, run.zone().centre_of(each));
      };
      stop = static_cast<std::size_t>(std::ranges::min_element(*stops, {}, how_far) - stops->begin());
    }
    run.journal().assign(next_stop, std::optional(static_cast<std::uint32_t>(stop)));
    return movement.start_walk(run, (*stops)[stop]);
  }

  void replace_main(Task& successor, const Task& running) const {
    Character& owner = *successor.owner;
    for (auto next = owner.tasks.begin(); next != owner.tasks.end();) {
      Task& task = *next++;
      scheduler.spend(8);
      if (std::exchange(task.is_main, false) && &task != &running) Scheduler::cancel(task);
    }
    successor.is_main = true;
    scheduler.wake_next_tick(successor);
    if (owner.kind == world::Kind::npc && movement.of(owner).walkers.empty()) movement.halt(owner);
  }

  Outcome become(Run& run, Call& call) const {
    Task& task = *run.task;
    if (!task.guest.view().empty()) throw Fault("only an object's own script can start its main fiber");
    Character& owner = run.self();
    run.weigh(Run::heavy);
    // After a reload the label is in the old code, and the main fiber has started again anyway.
    if (task.fiber.image == owner.image) {
      Task* successor = scheduler.create(owner, owner.image, call.label(0));
      if (successor == nullptr) throw Fault("{}", run.zone().last_refusal);
      run.journal().on_undo([successor] { Scheduler::cancel(*successor); });
      run.journal().on_commit([this, &run, successor] { replace_main(*successor, *run.task); });
    }
    run.journal().on_commit([&task] {
      task.is_superseded = true;
      task.drop_watcher();
    });
    return Outcome::wait();
  }
};

}  // namespace

void add_routine_instructions(Blueprint& blueprint) {
  script::InstructionSet& set = blueprint.add_zone_system<Routines>();
  set.begin_topic("Minds");
  set.add({.name = "wander",
           .parameters = {number("radius")},
           .waits = true,
           .unwatched = Unwatched::is_harmless,
           .summary = "Walks to some tile within that many of its home. `wander 0` goes home.",
           .example = "wander 3; wander 0; print x",
           .function = builtin<&Routines::wander>});
  set.add({.name = "patrol",
           .parameters = {input("route")},
           .waits = true,
           .unwatched = Unwatched::is_harmless,
           .summary = "Walks to the next corner of the map's line or polygon of that name: to and fro along "
                      "a line, and round a "
                      "polygon. It begins at the nearest.",
           .example = R"(patrol "beat"; patrol "beat"; print x)",
           .function = builtin<&Routines::patrol>});
  set.add(
      {.name = "become",
       .parameters = {label()},
       .diverts = true,
       .waits = true,
       .summary = "Ends this fiber and the main one. In the next tick, a new main fiber starts at the label.",
       .example = "become yes",
       .function = builtin<&Routines::become>});
}

}  // namespace passerby::sim
