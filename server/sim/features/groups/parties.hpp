#pragma once

#include <map>
#include <vector>

#include "sim/core/realm/realm_hooks.hpp"
#include "sim/features/groups/invitations.hpp"
#include "sim/features/groups/news.hpp"

namespace passerby::sim {

/// A party lasts while it has two members, and one of them is online or within the grace period.
class Parties {
 public:
  Parties(const ContentRef& content, Committer& committer, Directory& directory)
      : content_(content), committer_(committer), directory_(directory) {}

  void plug_into(RealmHooks& hooks);

  [[nodiscard]] bool has(CharacterId character) const { return party_of_.contains(character); }
  void describe(CharacterId character, records::Affiliation& affiliation) const;
  /// Throws `Refusal` if they are in none.
  [[nodiscard]] std::vector<CharacterId> members_with(CharacterId character);

  /// Something about their party has.
  Event<CharacterId> changed;

 private:
  struct Member {
    CharacterId id;
    std::string name;
  };

  struct Party {
    std::uint64_t id = 0;
    /// The leader is the first.
    std::vector<Member> members;
    std::string loot = "turns";
  };

  /// The members of each have a while to come back.
  void recover(const records::Recovery& stored);
  /// Ends the parties that nobody has come back to.
  void begin_tick(Tick now);
  /// Throws `Refusal`.
  void obey(Directory::Entry& player, const wire::PartyOrder& order);
  void on_coming_or_going(CharacterId character);
  void forget(CharacterId character);

  [[nodiscard]] Party* find(CharacterId character);
  Party& require(CharacterId character);
  Party& led_by(CharacterId character);
  static std::vector<Member>::iterator member_named(Party& party, std::string_view name);
  /// Throws `Refusal` unless the host could take the guest in.
  void check_room(const Directory::Entry& host, const Directory::Entry& guest);
  void join(const Directory::Entry& host, const Directory::Entry& guest);
  void remove(Party& party, CharacterId character);
  /// Finds it a leader who is online or dissolves it, and has its members told.
  void settle(Party& party);
  void dissolve(const Party& party);
  void store(const Party& party);
  /// To all the members of the player's party, as they are now.
  void announce(const Directory::Entry& player, const GroupNews& news);
  void pass_on(const records::Healths& healths);

  const ContentRef& content_;
  Committer& committer_;
  Directory& directory_;
  Invitations invitations_{directory_, "party"};
  std::map<std::uint64_t, Party> parties_;
  std::map<CharacterId, std::uint64_t> party_of_;
  /// Those that have nobody online, and when each ends.
  std::map<std::uint64_t, Tick> deserted_;
  Tick now_;
};

}  // namespace passerby::sim
