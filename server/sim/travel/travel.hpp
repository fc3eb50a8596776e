#pragma once

#include <vector>

#include "sim/commits/commits.hpp"
#include "sim/interest/mail.hpp"
#include "sim/movement/movement.hpp"

namespace passerby::sim {

/// How players come into the zone, jump within it, and leave it.
class Travel {
 public:
  Travel(ZoneContext& zone, Population& population, Movement& movement, Mail& mail, Committer& committer,
         Commits& commits)
      : zone_(zone),
        population_(population),
        movement_(movement),
        mail_(mail),
        committer_(committer),
        commits_(commits) {}

  /// Tells the realm that whoever the zone held before it started is not here.
  void announce_opening();

  /// The realm's orders.
  /// `admit` gives null if the zone is full.
  Player* admit(const records::Admit& order, std::uint64_t admission);
  void log_out(Player& player);
  /// For one who logs out in a fight. They stay until it is over, or `Rules::longest_linger` is.
  void linger(Player& player);
  /// Gives one who is still here to a newer connection, with a `welcome`.
  void hand_over(Player& player, ConnectionId connection);
  void release_lingerers();

  void teleport(Character& character, Vec to);
  /// To this zone or another.
  void send(Player& player, const Place& place);

  /// Right after movement.
  void cross_portals();

  /// In this tick. It may grow while it is being gone through.
  [[nodiscard]] const std::vector<Player*>& leaving() const { return leaving_; }

  /// Removes those who are leaving. The realm hears of each only once their record is stored.
  void see_off();

 private:
  /// Also tells the gateway to send their commands here.
  void welcome(Player& player);
  void leave(Player& player);

  ZoneContext& zone_;
  Population& population_;
  Movement& movement_;
  Mail& mail_;
  Committer& committer_;
  Commits& commits_;
  std::vector<Player*> leaving_;
  std::vector<ObjectId> lingerers_;
};

}  // namespace passerby::sim
