#pragma once

#include <vector>

#include "sim/commits/commits.hpp"
#include "sim/interest/mail.hpp"
#include "sim/movement/movement.hpp"
#include "sim/travel/transit.hpp"

namespace passerby::sim {

/// How players come into the zone, jump within it, and leave it.
class Travel {
 public:
  Travel(ZoneContext& zone, Population& population, Movement& movement, Mail& mail, Committer& committer,
         Commits& commits, Transit& transit)
      : zone_(zone),
        population_(population),
        movement_(movement),
        mail_(mail),
        committer_(committer),
        commits_(commits),
        transit_(transit) {}

  /// The realm's orders.
  /// `admit` gives null if the zone is full.
  Player* admit(const records::Envelope& envelope);
  void log_out(Player& player);
  /// For one who logs out in a fight. They stay until it is over, or `Rules::longest_linger` is.
  void linger(Player& player);
  /// Gives one who is still here to a newer connection.
  void hand_over(Player& player, ConnectionId connection);
  /// For a client that knows nothing of the zone, or nothing for sure.
  void welcome_again(Player& player);
  void release_lingerers();

  void teleport(Character& character, Vec to);
  /// To this zone or another. In an instance, one of its maps means its own copy.
  void send(Player& player, const Place& place);
  /// To a place of that instance, or with 0, of the shared world.
  void send_into(Player& player, std::uint64_t instance, const Place& place);
  /// From an instance, to where they came in from.
  void send_outside(Player& player) {
    send_into(player, 0, {player.record->place().zone(), position_of(player.record->place())});
  }

  /// In this tick. It may grow while it is being gone through.
  [[nodiscard]] const std::vector<Player*>& leaving() const { return leaving_; }

  /// Removes those who are leaving. The realm hears of each only once their record is stored.
  void see_off();

 private:
  [[nodiscard]] Vec way_back(const Player& player) const;
  /// Also tells the gateway to send their commands here.
  void welcome(Player& player);
  void leave(Player& player);

  ZoneContext& zone_;
  Population& population_;
  Movement& movement_;
  Mail& mail_;
  Committer& committer_;
  Commits& commits_;
  Transit& transit_;
  std::vector<Player*> leaving_;
  std::vector<ObjectId> lingerers_;
};

}  // namespace passerby::sim
