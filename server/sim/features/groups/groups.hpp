#pragma once

#include <chrono>
#include <vector>
#include "sim/core/scripting/scheduler.hpp"

#include "sim/core/commits/committer.hpp"
#include "sim/core/hooks.hpp"
#include "sim/core/objects/nearby.hpp"

namespace passerby::sim {

/// A player's party and guild, as the realm last told.
struct Membership {
  records::Affiliation affiliation;
  wire::Party party;
};

/// A zone's part in parties and guilds. The realm decides, and the zone knows the outcome.
class Groups {
 public:
  Groups(ZoneContext& zone, const Population& population, Nearby& nearby, SendBuffer& send_buffer,
         Committer& committer, Scheduler& scheduler)
      : zone_(zone),
        population_(population),
        nearby_(nearby),
        send_buffer_(send_buffer),
        committer_(committer),
        scheduler_(scheduler) {}

  void plug_into(Hooks& hooks);

  /// An empty one for anything but a player.
  [[nodiscard]] const Membership& membership_of(const world::ObjectHead& object) const;
  /// 0 if they are in none.
  [[nodiscard]] std::uint64_t party_of(const Player& player) const {
    return memberships_[player] ? memberships_[player]->affiliation.party() : 0;
  }

  /// For a command that the realm must obey exactly once. Throws `Refusal`.
  void pass_on(Player& player, const wire::ClientMessage& command);
  /// Throws `Refusal` if the command is too long.
  [[nodiscard]] static records::Envelope request_for(const records::Character& character,
                                                     const wire::ClientMessage& command);

  /// The player, and then the living members of their party who are within view of the point. It is valid
  /// until the next call.
  const std::vector<Player*>& companions(Player& player, Vec point);

 private:
  void tie(Player& player, const records::Affiliation& affiliation);
  /// Tells a new client how things stand.
  void brief(Player& player);
  void receive(const records::Affiliation& affiliation);
  void tell_party(Player& player);
  void tell_guild(Player& player);

  ZoneContext& zone_;
  const Population& population_;
  Nearby& nearby_;
  SendBuffer& send_buffer_;
  Committer& committer_;
  Scheduler& scheduler_;
  /// Null for one who is in no party and no guild.
  Component<Player, std::unique_ptr<Membership>> memberships_;
  std::vector<Player*> companions_;
};

}  // namespace passerby::sim
