#pragma once

#include <map>
#include <set>
#include <vector>

#include "sim/core/realm/realm_hooks.hpp"
#include "sim/features/groups/invitations.hpp"

namespace passerby::sim {

/// Guilds, each stored as one entry. Whoever changes one is shown it once that is stored.
class Guilds {
 public:
  Guilds(const ContentRef& content, Committer& committer, Directory& directory)
      : content_(content), committer_(committer), directory_(directory) {}

  void plug_into(RealmHooks& hooks);

  [[nodiscard]] bool has(CharacterId character) const { return guild_of_.contains(character); }
  void describe(CharacterId character, records::Affiliation& affiliation) const;
  /// Throws `Refusal` if they are in none.
  [[nodiscard]] std::vector<CharacterId> members_with(CharacterId character);

  /// Their guild or their rank has.
  Event<CharacterId> changed;

 private:
  using Member = records::Guild::Member;

  void recover(const records::Recovery& stored);
  /// Throws `Refusal`.
  void obey(Directory::Entry& player, const wire::GuildOrder& order);
  void forget(CharacterId character);
  void on_reload(const Content& old);

  records::Guild& require(CharacterId character);
  /// 0 is the leader's. A rank that the game no longer has counts as the lowest.
  [[nodiscard]] std::size_t rank_of(const records::Guild& guild, int index) const;
  /// Throws `Refusal` unless the character's rank has that right.
  records::Guild& require_right(CharacterId character, bool GuildRank::* right);
  /// The index of a member whom the character outranks. Throws `Refusal`.
  [[nodiscard]] int subordinate(const records::Guild& guild, CharacterId of, std::string_view name) const;

  void create(const Directory::Entry& founder, const std::string& name);
  records::Guild& check_room(const Directory::Entry& host, const Directory::Entry& guest);
  void add(records::Guild& guild, const Directory::Entry& newcomer);
  void remove(records::Guild& guild, int index);
  void promote(records::Guild& guild, CharacterId by, int index);
  void hand_over(CharacterId leader, std::string_view name);
  void set_rank(records::Guild& guild, int index, std::size_t rank);
  void store(const records::Guild& guild);
  void show(const Directory::Entry& player);

  const ContentRef& content_;
  Committer& committer_;
  Directory& directory_;
  Invitations invitations_{directory_};
  /// By the name's key.
  std::map<std::string, records::Guild> guilds_;
  std::map<CharacterId, records::Guild*> guild_of_;
  /// What their names look like. Stored ones may look alike.
  std::multiset<std::string> skeletons_;
};

}  // namespace passerby::sim
