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
  void admit(const records::Admit& order, std::uint64_t admission);
  void evict(ConnectionId connection);

  void teleport(Character& character, Vec to);

  /// Right after movement.
  void cross_portals();

  /// Removes those who are leaving. The realm hears of each only once their record is stored.
  void see_off();

 private:
  void welcome(Player& player);
  void leave(Player& player, const Portal* exit);

  ZoneContext& zone_;
  Population& population_;
  Movement& movement_;
  Mail& mail_;
  Committer& committer_;
  Commits& commits_;
  std::vector<Player*> leaving_;
};

}  // namespace passerby::sim
