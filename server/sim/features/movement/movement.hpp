#pragma once

#include "sim/core/hooks.hpp"
#include "sim/core/scripting/scheduler.hpp"
#include "sim/features/movement/router.hpp"

namespace passerby::sim {

/// Moves characters. Whenever one turns, it is worked out how many ticks it can safely keep going.
/// Until then it coasts, which costs an addition in the hot columns and nothing on the wire.
class Movement {
 public:
  Movement(ZoneContext& zone, Population& population, Scheduler& scheduler);

  void plug_into(Hooks& hooks);

  [[nodiscard]] Motion& of(Character& character) const { return motions_[character]; }
  /// Ends an instruction that walks the fiber's own object to the tile, and waits for it to arrive.
  script::Outcome start_walk(Run& run, Tile goal);

  /// Heads for the tile's centre. False, with nothing changed, if no path leads there.
  [[nodiscard]] bool walk_to(Character& character, Tile goal);
  /// The same for a goal that keeps moving. A search that is under way is let finish, or a long one never
  /// would.
  [[nodiscard]] bool follow(Character& character, Tile goal) {
    return of(character).mode == Motion::Mode::searching || walk_to(character, goal);
  }
  /// Keeps going in a direction, sliding along walls. No direction stops.
  void steer(Character& character, Vec direction);
  void halt(Character& character);
  void set_speed(Character& character, world::Speed speed) {
    if (std::exchange(of(character).speed, speed) != speed) keep_pace(character);
  }

  /// In whole degrees.
  [[nodiscard]] std::int32_t facing(const Character& character) const;
  /// One who is walking faces the way that they go, whatever this says.
  void face(Character& character, Vec direction);
  /// Moves it by that much in each of so many ticks, or up to a wall. Its walk goes on afterwards.
  void shove(Character& character, Vec thrust, std::uint16_t ticks);
  /// To be called when tiles within `changed` were blocked or opened.
  void reconsider(Character& character, TileArea changed);

  void advance();

  [[nodiscard]] auto state() const { return std::tie(router_); }

  /// A player's own command has set them a new course.
  Event<Player&> redirected;

 private:
  void begin_tick();
  void keep_pace(Character& character);
  [[nodiscard]] Millitiles stride(const Character& character) const;
  void plan(Character& character);
  void follow_routes();
  static void drop_route(Motion& motion);
  void finish(Character& character, bool arrived);
  void coast(Character& character, Vec velocity, std::uint32_t ticks);
  [[nodiscard]] bool is_hasty(Vec velocity) const;
  void note_bend(world::Row row, Vec point);
  void aim_at_waypoint(Character& character);
  void step_past_waypoints(Character& character);
  [[nodiscard]] Vec free_step(Vec from, Vec wanted) const;
  template <class Visitor>
  [[nodiscard]] Vec free_stride(Vec from, Vec wanted, const Visitor& on_bend) const;
  void step_on(Character& character);
  void look_ahead(Character& character);
  void set_velocity(const Character& character, Vec velocity, std::uint32_t ticks);

  // In bodies.cpp.
  void plug_bodies_into(Hooks& hooks);
  void aim_shove(Character& character);
  void step_shoved(Character& character);
  void end_shove(Character& character);

  Component<Character, Motion> motions_;
  ZoneContext& zone_;
  const Population& population_;
  world::Columns& columns_;
  Scheduler& scheduler_;
  Router router_;
  /// Those who were teleported in this tick, and are on their way again.
  std::vector<world::Row> setting_off_;
};

}  // namespace passerby::sim
