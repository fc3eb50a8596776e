#include "sim/features/groups/invitations.hpp"

#include "sim/features/groups/news.hpp"

namespace passerby::sim {

Invitations::Invitations(Directory& directory, const char* kind) : directory_(directory), kind_(kind) {
  directory.left.subscribe([this](CharacterId gone) {
    withdraw_all_by(gone);
    while (inviters_.contains(gone)) forget(inviters_.at(gone).front(), gone);
  });
}

void Invitations::add(const Directory::Entry& inviter, const Directory::Entry& invited,
                      const std::string& guild) {
  constexpr std::size_t most_remembered = 8;
  if (&inviter == &invited) throw Refusal("bad_name", phrase("That is your own name."));
  directory_.tell(inviter, GroupNews{"invited", inviter.name, invited.name, guild}.of(kind_));
  if (invited.ignored.contains(inviter.name_key)) return;
  forget(inviter.id, invited.id);
  std::deque<CharacterId>& recent = inviters_[invited.id];
  recent.push_back(inviter.id);
  standing_[{inviter.id, invited.id}] = inviter.name;
  if (recent.size() > most_remembered) withdraw(recent.front(), invited.id);

  wire::ServerMessage message;
  wire::Invitation& invitation = *message.mutable_invitation();
  invitation.set_kind(kind_);
  invitation.set_from(inviter.name);
  if (!guild.empty()) invitation.set_guild(guild);
  directory_.tell(invited, message);
}

void Invitations::decline(const Directory::Entry& invited, std::string_view inviters_name) {
  const Directory::Entry& inviter = redeem(invited.id, inviters_name);
  directory_.tell(std::array{&invited, &inviter},
                  GroupNews{"declined", invited.name, inviter.name}.of(kind_));
}

Directory::Entry& Invitations::redeem(CharacterId invited, std::string_view inviters_name) {
  Directory::Entry* inviter = directory_.find_by_name(inviters_name);
  if (inviter == nullptr || !standing_.contains({inviter->id, invited}))
    throw Refusal("not_invited", phrase("That invitation no longer stands."));
  forget(inviter->id, invited);
  return *inviter;
}

void Invitations::withdraw_all_by(CharacterId inviter) {
  for (auto next = standing_.lower_bound({inviter, {}});
       next != standing_.end() && next->first.first == inviter;)
    withdraw(inviter, (next++)->first.second);
}

void Invitations::forget(CharacterId inviter, CharacterId invited) {
  if (standing_.erase({inviter, invited}) == 0) return;
  std::erase(inviters_.at(invited), inviter);
  if (inviters_.at(invited).empty()) inviters_.erase(invited);
}

void Invitations::withdraw(CharacterId inviter, CharacterId invited) {
  if (const Directory::Entry* guest = directory_.find(invited))
    directory_.tell(*guest, GroupNews{"withdrawn", standing_.at({inviter, invited}), guest->name}.of(kind_));
  forget(inviter, invited);
}

}  // namespace passerby::sim
