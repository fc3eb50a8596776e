#pragma once

#include <map>
#include <set>

#include "sim/core/commits/committer.hpp"
#include "sim/core/commits/store_queries.hpp"
#include "sim/core/realm/directory.hpp"

namespace passerby::sim {

/// The guilds that have a member online. The others are only in the store, and come with a member's login.
///
/// What is here is never older than what the store answers. So a guild stays until its changes are stored,
/// and every answer that was read before them has come.
class GuildCache {
 public:
  GuildCache(Committer& committer, StoreQueries& store, Directory& directory)
      : committer_(committer), store_(store), directory_(directory) {}

  /// Null if it is here already.
  records::Guild* adopt(const records::Guild& stored);
  /// Null if they are in none that is here.
  [[nodiscard]] records::Guild* guild_of(CharacterId character) const;
  [[nodiscard]] const std::map<CharacterId, records::Guild*>& memberships() const { return guild_of_; }
  [[nodiscard]] bool has_name_like(const std::string& name) const;

  void note_joining(CharacterId character, records::Guild& guild) { guild_of_[character] = &guild; }
  void note_leaving(CharacterId character) { guild_of_.erase(character); }
  /// It goes into the next commit. One with no members is deleted.
  void note_change(const records::Guild& guild);
  /// It may have nobody online.
  void review(const records::Guild& guild);
  /// Just before a commit is cut.
  void store_changes();

 private:
  struct Resident {
    records::Guild guild;
    /// Counts the reviews, since only the last may end its stay.
    std::uint64_t reviews = 0;
  };

  [[nodiscard]] bool is_deserted(const records::Guild& guild) const;
  void evict(std::uint64_t id);

  Committer& committer_;
  StoreQueries& store_;
  Directory& directory_;
  std::map<std::uint64_t, Resident> residents_;
  std::map<CharacterId, records::Guild*> guild_of_;
  /// Their names' keys, and what they look like.
  std::multimap<std::string, const records::Guild*> looks_;
  std::set<std::uint64_t> changed_;
};

}  // namespace passerby::sim
