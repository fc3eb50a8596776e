#pragma once

#include <optional>

#include "sim/features/npcs/placements.hpp"

namespace passerby::sim {

/// Tells scripts where players are and what they say: in and out of the world, the zone and its areas.
class Presence {
 public:
  Presence(ZoneContext& zone, const Population& population, Nearby& nearby, Scheduler& scheduler,
           Placements& placements)
      : zone_(zone),
        population_(population),
        nearby_(nearby),
        scheduler_(scheduler),
        placements_(placements) {}

  void plug_into(Hooks& hooks);

  /// Where the player stood when scripts were last told which areas they are in.
  [[nodiscard]] std::optional<Vec>& checked_at(Player& player) const { return trails_[player].checked_at; }
  void on_chat(Player& speaker, std::string_view text);

  /// Raises `leave` and `enter` for the areas that have only one of two points: where the player was last
  /// known to be, and this one. Nothing is in none. Returns whether there were any.
  bool cross_areas(Player& player, std::optional<Vec> to);

  /// A player has come into the map or the area of that name.
  Event<Player&, std::string_view> entered;

 private:
  struct Trail {
    std::optional<Vec> checked_at;
    /// Where they stood just before they came into an area, and until when that counts as just before.
    Vec doorstep;
    Tick doorstep_until;
  };

  void on_arrival(Player& player, const records::Admit& order);
  /// The handlers run at once, while the player is still there.
  void on_departure(Player& player);
  void on_area_changed(const std::string& name, Npc* object, const Outline& before, const Outline& after);
  void on_crossing(Player& player, const std::string& area, Npc* object, bool enters);
  /// On the player's script, the zone's, and a third.
  void raise(Player& player, Cue cue, Npc* third = nullptr);

  ZoneContext& zone_;
  const Population& population_;
  Nearby& nearby_;
  Scheduler& scheduler_;
  Placements& placements_;
  Component<Player, Trail> trails_;
  /// Whose departure is being raised.
  const Player* departing_ = nullptr;
  /// The area that is being removed.
  const Character* vanishing_ = nullptr;
};

}  // namespace passerby::sim
