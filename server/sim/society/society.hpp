#pragma once

#include <chrono>
#include <vector>

#include "sim/chat/chat.hpp"
#include "sim/commits/commits.hpp"
#include "sim/interest/audience.hpp"

namespace passerby::sim {

/// A zone's part in parties, guilds and chat that goes beyond the view. The realm decides, and the zone knows
/// the outcome.
class Society {
 public:
  Society(ZoneContext& zone, const Population& population, Nearby& nearby, Mail& mail, Audience& audience,
          Committer& committer, Commits& commits)
      : zone_(zone),
        population_(population),
        nearby_(nearby),
        mail_(mail),
        audience_(audience),
        committer_(committer),
        commits_(commits) {}

  /// A player's commands. They throw `Refusal`.
  void say(const Speaker& speaker, const wire::ClientMessage& command);
  void pass_on(Player& player, const wire::ClientMessage& command);
  void ignore(Player& player, const wire::ClientMessage& command);
  void on_arrival(Player& player, const records::Affiliation& affiliation);
  /// Tells a new client how things stand.
  void brief(Player& player);
  void receive(const records::Affiliation& affiliation);
  void receive(const records::Speech& speech);

  /// The player, and then the living members of their party who are within view of the point. It is valid
  /// until the next call.
  const std::vector<Player*>& companions(Player& player, Vec point);

 private:
  static void tie(Player& player, const records::Affiliation& affiliation);
  [[nodiscard]] static records::Envelope request_for(const records::Character& character,
                                                     const wire::ClientMessage& command);
  void tell_party(Player& player);
  void tell_guild(Player& player);
  void tell_ignored(Player& player);

  ZoneContext& zone_;
  const Population& population_;
  Nearby& nearby_;
  Mail& mail_;
  Audience& audience_;
  Committer& committer_;
  Commits& commits_;
  std::vector<Player*> companions_;
};

}  // namespace passerby::sim
