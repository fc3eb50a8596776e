#pragma once

#include <span>
#include <vector>

#include "sim/core/checkpoint/archive.hpp"
#include "sim/core/scripting/script_binder.hpp"
#include "sim/features/projectiles/barrage.hpp"
#include "sim/features/projectiles/targets.hpp"

namespace passerby::sim {

/// All that is in the air. A projectile is a row of one dense table, and no object. Those that were fired
/// together stay side by side, and share one `Volley`.
class Projectiles {
 public:
  Projectiles(ZoneContext& zone, const Population& population, Scheduler& scheduler, ScriptBinder& binder,
              Audience& audience, const Teams& teams)
      : zone_(zone),
        population_(population),
        scheduler_(scheduler),
        binder_(binder),
        audience_(audience),
        teams_(teams),
        targets_(zone, population, teams) {}

  void plug_into(Hooks& hooks);

  /// They leave in the next tick. False, with the refusal noted, if the zone has no room for them all.
  /// The kind must be one of the game's, and the pattern's target must be there.
  [[nodiscard]] bool fire(Character& owner, const memory::Text& kind, const Pattern& pattern);
  /// What such a volley weighs, with the first tick of its flight. Later ticks are weighed as they come.
  [[nodiscard]] std::size_t weight_of(const Character& owner, const memory::Text& kind,
                                      const Pattern& pattern);
  /// For a run that is undone.
  void take_back_last_volley();

  /// Right after movement.
  void advance();
  /// What the last `advance` weighed. It comes out of the next tick's budget.
  [[nodiscard]] std::size_t flight_weight() const { return flight_weight_; }
  /// For a volley that no run pays for.
  void owe(std::size_t weight) { scheduler_.spend_next_tick(weight); }

  [[nodiscard]] std::size_t count() const { return shots_.size(); }
  [[nodiscard]] auto state() const { return std::tie(shots_, volleys_, impacts_, last_id_); }
  void checkpoint(Archive& archive) { archive(state(), targets_, flight_weight_, ground_); }

 private:
  /// Its position follows from its age, so a tick in which nothing can happen to it does not touch it.
  struct Shot {
    /// Per tick.
    Vec velocity;
    std::uint32_t id;
  };

  struct Volley {
    memory::Text kind;
    ObjectId owner;
    Vec origin;
    Millitiles radius;
    /// How far each goes in a tick.
    Millitiles stride;
    /// A circle that none of them leaves.
    Vec centre;
    Millitiles spread;
    /// How many rows are its own.
    std::uint32_t shots;
    Ticks flight;
    /// Nothing until clients have been told.
    std::optional<Tick> launched;
    bool reports_misses;
    /// Its owner was dead already, and so it does not end with them.
    bool is_parting;
    /// No wall is in the rectangle round their flights.
    bool has_open_ground;

    [[nodiscard]] Vec position_of(const Shot& shot, Ticks age) const {
      return origin + part_of(shot.velocity, age.count, 1);
    }
  };

  struct Impact {
    memory::Text kind;
    ObjectId owner;
    /// None for a miss.
    ObjectId target;
    Vec point;
    bool is_parting;
  };

  /// Runs the scripts of those that have ended, as far as the tick's budget allows.
  void run_impacts();
  /// Tells clients of the new ones, and players who have just come of those that are under way.
  void publish();

  [[nodiscard]] Character* owner_of(ObjectId id, bool is_parting) const {
    return as<Character>(is_parting ? population_.find_remains(id) : population_.find(id));
  }
  [[nodiscard]] Ticks age_of(const Volley& volley) const {
    return {volley.launched ? zone_.now.number - volley.launched->number : 0};
  }
  [[nodiscard]] bool is_open_under(const Volley& volley, std::span<const Shot> shots) const;
  /// None of its shots can end in this tick.
  [[nodiscard]] bool is_uneventful(const Volley& volley, const Shot& first) const;
  /// Leaves those that fly on at the front, and returns how many they are.
  std::uint32_t fly(const Volley& volley, std::span<Shot> shots);
  /// False if this tick is its end.
  bool fly(const Shot& shot, const Volley& volley, const Character& owner);
  void note_impact(const Shot& shot, const Volley& volley, const Character* target, Vec point);
  void note_expiry(const Shot& shot, const Volley& volley);
  void run_script(const Impact& impact);
  const wire::ServerMessage& describe(const Volley& volley, std::span<const Shot> shots);
  void catch_up(Player& player);
  [[nodiscard]] Millitiles audience_radius(const Volley& volley) const {
    return zone_.rules.view_radius + volley.spread;
  }

  ZoneContext& zone_;
  const Population& population_;
  Scheduler& scheduler_;
  ScriptBinder& binder_;
  Audience& audience_;
  const Teams& teams_;
  Targets targets_;
  /// Whether their client has been told of those that were in the air when they came to where they are.
  Component<Player, bool> has_caught_up_;
  std::vector<Shot> shots_;
  std::vector<Volley> volleys_;
  /// They count towards the quota until their scripts have run.
  std::vector<Impact> impacts_;
  std::uint32_t last_id_ = 0;
  std::size_t flight_weight_ = 0;
  Ground::Version ground_;
  wire::ServerMessage launch_;
  wire::ServerMessage landing_;
};

}  // namespace passerby::sim
