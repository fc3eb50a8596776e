#pragma once

#include <map>
#include <set>

#include "sim/core/realm/realm_hooks.hpp"
#include "sim/core/realm/store_queries.hpp"
#include "world/definitions.hpp"

namespace passerby::sim {

/// Passes letters on to the zone that has their recipient, and stores them while there is none.
class PostOffice {
 public:
  PostOffice(const ContentRef& content, Committer& committer, const StoreQueries& store, Directory& directory)
      : content_(content), committer_(committer), store_(store), directory_(directory) {}

  void plug_into(RealmHooks& hooks);

 private:
  void recover(const records::Recovery& stored);
  void accept(records::Letter letter);
  void on_looked_up(std::uint64_t letter_id, const records::Answer& answer);
  void on_coming_or_going(CharacterId character);
  /// An operator's. Throws `Refusal` if it is too much for a letter.
  void send_gift(CharacterId to, const world::ItemDefinition& item, std::int64_t count,
                 std::int64_t unix_time);
  /// For a character who is being deleted. What waits for them goes back, or else is destroyed.
  void forget(CharacterId character);
  /// Asks the store again about the names that it could not look up.
  void retry_lookups();
  void send_on_waiting(CharacterId character);
  void turn_back_or_destroy(records::Letter letter);
  void keep(records::Letter letter);
  void ask_store(const records::Letter& letter);

  const ContentRef& content_;
  Committer& committer_;
  const StoreQueries& store_;
  Directory& directory_;
  /// By recipient, which is 0 while it is being looked up, and then by id.
  std::map<CharacterId, std::map<std::uint64_t, records::Letter>> waiting_;
  std::set<std::uint64_t> to_retry_;
  std::set<CharacterId> deleted_;
};

}  // namespace passerby::sim
