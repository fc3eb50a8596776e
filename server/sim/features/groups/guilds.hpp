#pragma once

#include <map>
#include <set>
#include <vector>

#include "sim/core/realm/realm_hooks.hpp"
#include "sim/features/groups/guild_cache.hpp"
#include "sim/features/groups/invitations.hpp"
#include "sim/features/groups/news.hpp"

namespace passerby::sim {

/// The rules of guilds. Whoever changes one is shown it once that is stored.
class Guilds {
 public:
  Guilds(const ContentRef& content, Committer& committer, StoreQueries& store, Directory& directory)
      : content_(content), committer_(committer), store_(store), directory_(directory) {}

  void plug_into(RealmHooks& hooks);

  [[nodiscard]] bool has(CharacterId character) const { return cache_.guild_of(character) != nullptr; }
  void describe(CharacterId character, records::Affiliation& affiliation) const;
  /// Throws `Refusal` if they are in none.
  [[nodiscard]] std::vector<CharacterId> members_with(CharacterId character);

  /// Their guild or their rank has.
  Event<CharacterId> changed;

 private:
  using Member = records::Guild::Member;

  void adopt(const records::Guild& stored);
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

  /// It first asks the store whether the name is free.
  void ask_to_create(const Directory::Entry& founder, const std::string& name);
  void on_name_checked(CharacterId founder, const std::string& name, const records::Answer& answer);
  void create(const Directory::Entry& founder, const std::string& name, const records::Answer& is_taken);
  records::Guild& check_room(const Directory::Entry& host, const Directory::Entry& guest);
  void add(records::Guild& guild, const Directory::Entry& newcomer);
  void remove(records::Guild& guild, int index);
  void promote(records::Guild& guild, CharacterId by, int index);
  void hand_over(CharacterId leader, std::string_view name);
  void set_rank(records::Guild& guild, int index, std::size_t rank);
  void show(const Directory::Entry& player);
  /// To all the members of the player's guild, as they are now.
  void announce(const Directory::Entry& player, const GroupNews& news);
  /// Of what the player has done to that member's rank.
  void announce_rank(const Directory::Entry& player, const char* event, int index);

  const ContentRef& content_;
  Committer& committer_;
  StoreQueries& store_;
  Directory& directory_;
  Invitations invitations_{directory_, "guild"};
  GuildCache cache_{committer_, store_, directory_};
  /// Those whose guild is about to be created, and what they have ordered since.
  std::map<CharacterId, std::vector<wire::GuildOrder>> founders_;
  /// Deleted characters whom a guild that is being read may still list.
  std::set<CharacterId> erased_;
};

}  // namespace passerby::sim
