#pragma once

#include "sim/core/commits/player_saves.hpp"
#include "sim/core/players/transit.hpp"
#include "sim/core/scripting/script_binder.hpp"

namespace passerby::sim {

/// How players come into the zone, jump within it, and leave it.
///
/// One who is sent away stays until the end of the tick. Their record and the news of their going are then in
/// one commit, so the realm never passes on what is not stored.
class Travel {
 public:
  Travel(ZoneContext& zone, const Hooks& hooks, Population& population, Nearby& nearby,
         SendBuffer& send_buffer, Scheduler& scheduler, ScriptBinder& binder, Committer& committer,
         PlayerSaves& saves, Transit& transit)
      : zone_(zone),
        hooks_(hooks),
        population_(population),
        nearby_(nearby),
        send_buffer_(send_buffer),
        scheduler_(scheduler),
        binder_(binder),
        committer_(committer),
        saves_(saves),
        transit_(transit) {}

  /// The realm's orders. The first gives null if the zone has no room.
  Player* admit(const records::Envelope& envelope);
  void evict(const records::Evict& order);
  /// The room is to be emptied. `order` is that envelope's sequence number.
  void vacate(std::uint64_t order);
  [[nodiscard]] std::optional<std::uint64_t> order_to_vacate() const { return order_to_vacate_; }
  /// Brings what rests on their record into line with the present game.
  void update(Player& player) const;
  /// Shows their client everything afresh.
  void refresh(Player& player);
  /// The same for the clients of a node that may have missed something.
  void refresh_players_of(NodeId node);

  void teleport(Character& character, Vec to);
  /// To this zone or another.
  void send(Player& player, const Destination& destination);
  /// Out of a zone whose map is gone: to the same spot under its new name, or else to the start.
  void evacuate(Player& player);
  void send(Player& player, const Place& place) {
    send(player, Destination{zone_.zone_of(place.zone), place.position});
  }
  /// From an instance, to where they came in from.
  void send_outside(Player& player) {
    send(player, Destination{{player.record->place().zone()}, position_of(player.record->place())});
  }

  void release_lingerers();
  /// Scripts have their last word with those who are leaving, which may send others after them. When the zone
  /// closes for good, that is everyone.
  void raise_departures(const TickInput& input);
  /// In this tick.
  [[nodiscard]] const std::vector<Player*>& leaving() const { return leaving_; }
  /// Removes those who are leaving.
  void see_off();

  [[nodiscard]] auto state() const { return std::tie(lingerers_, order_to_vacate_); }

 private:
  [[nodiscard]] bool is_detained(const Player& player) const;
  void log_out(Player& player);
  /// Also tells the gateway to send their commands here.
  void welcome(Player& player);
  void welcome_again(Player& player);
  void leave(Player& player);
  void raise_departure(Player& player);
  void describe_exit(const Player& player, records::Departed& departed) const;

  ZoneContext& zone_;
  const Hooks& hooks_;
  Population& population_;
  Nearby& nearby_;
  SendBuffer& send_buffer_;
  Scheduler& scheduler_;
  ScriptBinder& binder_;
  Committer& committer_;
  PlayerSaves& saves_;
  Transit& transit_;
  std::vector<Player*> leaving_;
  std::vector<ObjectId> lingerers_;
  std::optional<std::uint64_t> order_to_vacate_;
};

}  // namespace passerby::sim
