#include "sim/core/blueprint.hpp"
#include "sim/core/scripting/builtin.hpp"
#include "sim/definitions/category.hpp"
#include "sim/features/projectiles/barrages.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;

const memory::Text& projectile_named(const Run& run, const Call& call) {
  if (!run.zone().content().projectiles.contains(call.text(0).view()))
    throw Fault("the game has no projectile '{}'", call.text(0).view());
  return call.text(0);
}

/// From the operands `direction[, count[, arc]]`.
Pattern pattern_of(const Run& run, const Call& call, std::size_t first) {
  Pattern pattern;
  if (call.value(first).type() == script::Type::object) {
    pattern.target = run.object(call.object(first)).id;
  } else {
    pattern.angle = Angle::of_degrees(call.integer(first));
  }
  const std::int64_t count = call.size() > first + 1 ? call.integer(first + 1) : 1;
  if (count < 1 || count > Pattern::most_in_a_volley)
    throw Fault("a volley has from 1 to {} projectiles, and got {}", Pattern::most_in_a_volley, count);
  pattern.count = static_cast<std::int32_t>(count);
  const std::int64_t arc = call.size() > first + 2 ? call.integer(first + 2) : 360;
  if (arc < 0 || arc > 360) throw Fault("an arc is from 0 to 360 degrees, and got {}", arc);
  if (arc < 360) pattern.arc = Angle::of_degrees(arc);
  return pattern;
}

struct ProjectileInstructions {
  Population& population;
  Projectiles& projectiles;
  Barrages& barrages;

  Outcome fire(Run& run, Call& call) const {
    const Pattern pattern = pattern_of(run, call, 1);
    run.charge(static_cast<std::size_t>(pattern.count));
    const memory::Text& kind = projectile_named(run, call);
    run.weigh(projectiles.weight_of(*run.task->owner, kind, pattern));
    if (!projectiles.fire(*run.task->owner, kind, pattern)) return Outcome::fail(run.zone().last_refusal);
    run.journal().on_undo([this] { projectiles.take_back_last_volley(); });
    return Outcome::next();
  }

  /// With no operand, all of them.
  Outcome cease_fire(Run& run, Call& call) const {
    OwnedList<Barrage>& own = barrages.of(*run.task->owner);
    for (auto next = own.begin(); next != own.end();) {
      Barrage& barrage = *next++;
      run.weigh(1);
      if (call.size() == 0 || barrage.projectile.view() == call.text(0).view())
        remove_within(run.journal(), own, barrage);
    }
    return Outcome::next();
  }

  Outcome keep_firing(Run& run, Call& call) const {
    constexpr std::size_t turn = 5;
    cease_fire(run, call);
    run.weigh(Run::heavy);
    Barrage* barrage = barrages.start(run.self());
    if (barrage == nullptr) Run::out_of_memory();
    run.journal().on_undo([barrage] { memory::Release()(barrage); });
    barrage->projectile = projectile_named(run, call);
    barrage->interval = run.zone().rules.rate.covering(Run::duration(call, 1));
    barrage->pattern = pattern_of(run, call, 2);
    if (call.size() > turn) barrage->turn = Angle::of_degrees(call.integer(turn));
    return Outcome::next();
  }

  Outcome aim(Run& run, Call& call) const {
    const Vec there = call.size() > 2 ? run.zone().centre_of(Run::tile(call, 1))
                                      : population.position_of(run.object(call.object(1)));
    run.weigh(Run::heavy);
    const std::int64_t degrees =
        (angle_of(there - run.here()).millidegrees + Angle::per_degree / 2) / Angle::per_degree;
    call.put(0, Value(degrees % 360));
    return Outcome::next();
  }
};

}  // namespace

void add_projectiles(Blueprint& blueprint) {
  blueprint.add_zone_system<Projectiles>();
  blueprint.add_zone_system<Barrages>();
  script::InstructionSet& set = blueprint.add_zone_system<ProjectileInstructions>();
  set.begin_topic("Projectiles");
  set.add({.name = "fire",
           .parameters = {name_of(category::projectile), input("ref or angle"), optional(number("count")),
                          optional(number("arc"))},
           .can_fail = true,
           .summary = "Fires one, or a volley that is spread over an arc, by default a ring. Angles are in "
                      "degrees, clockwise from the east.",
           .example = R"(fire "arrow", player, 3, 90; wait 1s; print player.hp)",
           .function = builtin<&ProjectileInstructions::fire>});
  set.add({.name = "keep_firing",
           .parameters = {name_of(category::projectile), number("interval"), input("ref or angle"),
                          optional(number("count")), optional(number("arc")), optional(number("turn"))},
           .summary = "The same, again and again, turning by so many degrees each time. It replaces an "
                      "earlier one of that projectile.",
           .example = R"(keep_firing "arrow", 200ms, 0, 4, 360, 15)",
           .function = builtin<&ProjectileInstructions::keep_firing>});
  set.add({.name = "cease_fire",
           .parameters = {optional(name_of(category::projectile))},
           .summary = "Ends that, by default for all projectiles. So does a reload that changes the script.",
           .example = R"(keep_firing "arrow", 1s, player; wait 1500ms; cease_fire; wait 5s; print player.hp)",
           .function = builtin<&ProjectileInstructions::cease_fire>});
  set.add({.name = "aim",
           .parameters = {output("angle"), input("ref or x"), optional(number("y"))},
           .unwatched = Unwatched::is_harmless,
           .summary = "The direction of an object or a tile, from 0 to 359.",
           .example = "aim n, player; print n",
           .function = builtin<&ProjectileInstructions::aim>});
  set.add_event({"impact", "target, x, y", false,
                 "On a projectile's script, whose `self` fired it: it has hit an enemy."});
  set.add_event({"miss", "x, y", false, "On the same: it has hit a wall, or run out of range."});
}

}  // namespace passerby::sim
