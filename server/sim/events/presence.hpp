#pragma once

#include <optional>

#include "sim/dialogue/dialogue.hpp"
#include "sim/interest/nearby.hpp"
#include "sim/objects/placements.hpp"
#include "sim/quests/quests.hpp"

namespace passerby::sim {

/// Tells scripts where players are and what they say: in and out of the world, the zone and its areas.
class Presence {
 public:
  Presence(ZoneContext& zone, const Population& population, Nearby& nearby, Scheduler& scheduler,
           Casting& casting, const Placements& placements, Dialogue& dialogue, Quests& quests)
      : zone_(zone),
        population_(population),
        nearby_(nearby),
        scheduler_(scheduler),
        casting_(casting),
        placements_(placements),
        dialogue_(dialogue),
        quests_(quests) {}

  void on_arrival(Player& player, bool is_login);
  /// The handlers run at once, while the player is still there.
  void on_departure(Player& player);
  void on_chat(Player& speaker, std::string_view text);

  /// Raises `leave` and `enter` for the areas that have only one of two points: where the player was last
  /// known to be, and this one. Nothing is in none. Returns whether there were any.
  bool cross_areas(Player& player, std::optional<Vec> to);
  /// For an area that a reload has moved, added or removed. `object` is the area's own, if it has one.
  void on_area_changed(const std::string& name, Npc* object, const Outline& before, const Outline& after);

 private:
  void on_crossing(Player& player, const std::string& area, Npc* object, bool enters);
  /// On the player's script, the zone's, and a third.
  void raise(Player& player, Cue cue, Npc* third = nullptr);

  ZoneContext& zone_;
  const Population& population_;
  Nearby& nearby_;
  Scheduler& scheduler_;
  Casting& casting_;
  const Placements& placements_;
  Dialogue& dialogue_;
  Quests& quests_;
  /// Whose departure is being raised.
  const Player* departing_ = nullptr;
  /// The area that is being removed.
  const Character* vanishing_ = nullptr;
};

}  // namespace passerby::sim
