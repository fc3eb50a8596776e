#include "sim/features/groups/invitations.hpp"

#include "base/refusal.hpp"

namespace passerby::sim {

void Invitations::add(const Directory::Entry& inviter, const Directory::Entry& invited,
                      const wire::Invitation& invitation) {
  constexpr std::size_t most_remembered = 8;
  if (&inviter == &invited) throw Refusal("bad_name", phrase("That is your own name."));
  if (invited.ignored.contains(inviter.name_key)) return;
  std::deque<CharacterId>& recent = inviters_[invited.id];
  std::erase(recent, inviter.id);
  if (recent.size() == most_remembered) recent.pop_front();
  recent.push_back(inviter.id);

  wire::ServerMessage message;
  *message.mutable_invitation() = invitation;
  message.mutable_invitation()->set_from(inviter.name);
  directory_.tell(invited, message);
}

Directory::Entry& Invitations::redeem(CharacterId invited, std::string_view inviters_name) {
  Directory::Entry* inviter = directory_.find_by_name(inviters_name);
  if (inviter == nullptr || std::erase(inviters_[invited], inviter->id) == 0)
    throw Refusal("not_invited", phrase("That invitation no longer stands."));
  return *inviter;
}

void Invitations::withdraw_all_by(CharacterId inviter) {
  for (auto& [invited, recent] : inviters_) std::erase(recent, inviter);
}

}  // namespace passerby::sim
