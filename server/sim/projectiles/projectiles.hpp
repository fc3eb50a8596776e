#pragma once

#include <span>
#include <vector>

#include "sim/interest/audience.hpp"
#include "sim/projectiles/targets.hpp"
#include "sim/scripting/casting.hpp"

namespace passerby::sim {

/// All that is in the air. A projectile is a row of one dense table, and no object. Those that were fired
/// together stay side by side, and share one `Volley`.
class Projectiles {
 public:
  Projectiles(ZoneContext& zone, const Population& population, Scheduler& scheduler, Casting& casting,
              Audience& audience, const Sides& sides)
      : zone_(zone),
        population_(population),
        scheduler_(scheduler),
        casting_(casting),
        audience_(audience),
        sides_(sides),
        targets_(zone, population, sides) {}

  /// They leave in the next tick. False, with the refusal noted, if the zone has no room for them all.
  /// The kind must be one of the game's, and the pattern's target must be there.
  [[nodiscard]] bool fire(Character& owner, const memory::Text& kind, const Pattern& pattern);
  /// For a run that is undone.
  void take_back_last_volley();

  /// Right after movement.
  void advance();
  /// Runs the scripts of those that have ended, as far as the tick's budget allows.
  void run_impacts();
  /// Tells clients of the new ones, and players who have just come of those that are under way.
  void publish();

  void on_reload() { targets_.on_reload(); }
  [[nodiscard]] std::size_t count() const { return shots_.size(); }
  void add_to(StateHash& hash) const;

 private:
  struct Shot {
    Vec position;
    /// Per tick.
    Vec velocity;
    std::uint32_t id;
  };

  struct Volley {
    memory::Text kind;
    ObjectId owner;
    Vec origin;
    Millitiles radius;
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
  };

  struct Impact {
    memory::Text kind;
    ObjectId owner;
    /// None for a miss.
    ObjectId target;
    Vec point;
    bool is_parting;
  };

  [[nodiscard]] Character* owner_of(ObjectId id, bool is_parting) const {
    return as<Character>(is_parting ? population_.find_remains(id) : population_.find(id));
  }
  /// Moves the shot. False if that was its end.
  bool fly(Shot& shot, const Volley& volley, const Character& owner);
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
  Casting& casting_;
  Audience& audience_;
  const Sides& sides_;
  Targets targets_;
  std::vector<Shot> shots_;
  std::vector<Volley> volleys_;
  /// They count towards the quota until their scripts have run.
  std::vector<Impact> impacts_;
  std::uint32_t last_id_ = 0;
  wire::ServerMessage launch_;
  wire::ServerMessage landing_;
};

}  // namespace passerby::sim
