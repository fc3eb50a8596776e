// Which way a character faces, and how it is moved by force.
#include "base/angle.hpp"
#include "sim/core/blueprint.hpp"
#include "sim/core/commits/player_saves.hpp"
#include "sim/core/scripting/builtin.hpp"
#include "sim/features/movement/movement.hpp"

namespace passerby::sim {
namespace {

using namespace script::parameter;

std::int32_t degrees_of(Vec direction) {
  return (angle_of(direction).millidegrees + Angle::per_degree / 2) / Angle::per_degree % 360;
}

Vec direction_at(std::int64_t degrees) {
  return direction_of(Angle::of_degrees(degrees));
}

struct BodyInstructions {
  Population& population;
  Movement& movement;

  /// From the operand `first` on: an angle, a distance and a duration. Gives for how long it will move.
  Ticks thrust(Run& run, const Call& call, std::size_t first, Character& body) const {
    constexpr std::int64_t most_tiles = 64;
    constexpr std::chrono::seconds longest{10};
    const std::int64_t tiles = call.integer(first + 1);
    const std::chrono::milliseconds duration = Run::duration(call, first + 2);
    if (tiles < 0 || tiles > most_tiles || duration > longest)
      throw Fault("that may go from 0 to {} tiles, in {} s at most", most_tiles, longest.count());
    // No faster than a tile in a tick, which clients still draw as a move.
    const Ticks ticks{std::max({run.zone().rules.rate.covering(duration).count, tiles, std::int64_t{1}})};
    const Vec step =
        scaled(direction_at(call.integer(first)), static_cast<Millitiles>(tiles * one_tile / ticks.count));
    run.weigh(Run::heavy);
    run.journal().on_commit(
        [this, &body, step, ticks] { movement.shove(body, step, static_cast<std::uint16_t>(ticks.count)); });
    return ticks;
  }

  Outcome shove(Run& run, Call& call) const {
    thrust(run, call, 1, run.character(call.object(0)));
    return Outcome::next();
  }

  Outcome dash(Run& run, Call& call) const {
    Character& body = run.self();
    const Ticks ticks = thrust(run, call, 0, body);
    run.journal().on_commit(
        [this, &body, direction = direction_at(call.integer(0))] { movement.face(body, direction); });
    run.sleeps_until = run.zone().now + ticks;
    return Outcome::wait();
  }

  Value facing(Run& run, world::ObjectHead& object) const {
    run.weigh(Run::heavy);
    return Value(std::int64_t{movement.facing(with_property<Character>(object, "facing"))});
  }

  void set_facing(Run& run, world::ObjectHead& object, const Value& angle) const {
    run.weigh(Run::heavy / 4);
    run.journal().assign(movement.of(with_property<Character>(object, "facing")).heading,
                         direction_at(angle.integer()));
    run.journal().on_commit([this, &object] { population.restyle(object); });
  }
};

}  // namespace

void Movement::plug_bodies_into(Hooks& hooks) {
  hooks.teleporting.subscribe([this](Character& character) {
    if (of(character).thrust_ticks > 0) end_shove(character);
  });
  hooks.describing.subscribe([this](const world::ObjectHead& object, wire::Entity& entity) {
    const Character* character = as<Character>(&object);
    const Motion* motion = character == nullptr ? nullptr : &motions_[*character];
    const std::int32_t degrees = motion == nullptr ? 0 : degrees_of(motion->heading);
    degrees != 0 ? entity.set_facing(degrees) : entity.clear_facing();
    motion != nullptr && motion->thrust_ticks > 0 ? entity.set_shoved(true) : entity.clear_shoved();
  });
  hooks.players.restoring.subscribe(
      [this](Player& player) { of(player).heading = direction_at(player.record->facing()); });
  hooks.players.saving.subscribe(
      [this](Player& player, records::Character& record) { record.set_facing(facing(player)); });
  hooks.commands.add(wire::ClientMessage::kFace, Activity::walk, Affects::others,
                     [this](const Command& command) {
                       constexpr std::size_t bytes_of_a_turn = 64;
                       command.player.allowances.charge_output(zone_, bytes_of_a_turn);
                       face(command.player, direction_at(command.message.face().angle()));
                       PlayerSaves::mark_drifted(command.player);
                     });
}

std::int32_t Movement::facing(const Character& character) const {
  const Vec velocity = columns_.velocity[character.row];
  return degrees_of(velocity == Vec{} || motions_[character].thrust_ticks > 0 ? motions_[character].heading
                                                                              : velocity);
}

void Movement::face(Character& character, Vec direction) {
  if (degrees_of(std::exchange(of(character).heading, direction)) != degrees_of(direction))
    columns_.marks[character.row].restyled = true;
}

void Movement::shove(Character& character, Vec thrust, std::uint16_t ticks) {
  if (thrust == Vec{}) return;
  coast(character, {}, 0);
  of(character).thrust = thrust;
  of(character).thrust_ticks = ticks;
  columns_.marks[character.row].restyled = true;
  aim_shove(character);
}

/// Clients go by the velocity, so it must be no more than the next step will be. Unlike a walk, that does not
/// slide along a wall.
void Movement::aim_shove(Character& character) {
  constexpr std::int32_t parts = 8;
  const Vec from = columns_.position[character.row];
  const Vec thrust = of(character).thrust;
  Vec free;
  for (std::int32_t part = 1; part <= parts; ++part) {
    if (!zone_.terrain().can_step(from + free, from + part_of(thrust, part, parts))) break;
    free = part_of(thrust, part, parts);
  }
  set_velocity(character, free, 1);
}

void Movement::step_shoved(Character& character) {
  // A script may have blocked the way since.
  aim_shove(character);
  Motion& motion = of(character);
  const Vec step = columns_.velocity[character.row];
  columns_.position[character.row] += step;
  if (step != motion.thrust) scheduler_.raise(&character, {"bump"});
  step != motion.thrust || --motion.thrust_ticks == 0 ? end_shove(character) : aim_shove(character);
}

void Movement::end_shove(Character& character) {
  Motion& motion = of(character);
  motion.thrust_ticks = 0;
  columns_.marks[character.row].restyled = true;
  set_velocity(character, {}, 0);
  if (motion.mode == Motion::Mode::steering) return look_ahead(character);
  if (motion.mode == Motion::Mode::standing) return;
  if (motion.mode == Motion::Mode::searching) router_.withdraw(motion);
  drop_route(motion);
  motion.mode = Motion::Mode::walking;
  zone_.terrain().connects(zone_.tile_of(columns_.position[character.row]), motion.goal)
      ? plan(character)
      : finish(character, false);
}

void add_body_instructions(Blueprint& blueprint) {
  script::InstructionSet& set = blueprint.add_zone_system<BodyInstructions>();
  set.begin_topic("Moving");
  set.add(
      {.name = "shove",
       .parameters = {reference(), number("angle"), number("tiles"), number("duration")},
       .summary = "[Pushes](bodies.md#shoves-and-dashes) a character that far in that time, or up to a wall.",
       .example = "shove player, 90, 3, 300ms; wait 1s; print player.y",
       .function = builtin<&BodyInstructions::shove>});
  set.add({.name = "dash",
           .parameters = {number("angle"), number("tiles"), number("duration")},
           .waits = true,
           .summary = "The same for this one, which turns that way. It waits for that long.",
           .example = "dash 0, 4, 200ms; print x",
           .function = builtin<&BodyInstructions::dash>});
  set.add_property({"facing", "Which way it faces, in degrees clockwise from the east.",
                    getter<&BodyInstructions::facing>, setter<&BodyInstructions::set_facing>});
  set.add_event({"bump", "", false, "A wall has ended a shove or a dash of this character."});
}

}  // namespace passerby::sim
