#pragma once

#include "sim/core/commits/committer.hpp"
#include "sim/core/commits/store_queries.hpp"
#include "sim/core/realm/directory.hpp"
#include "sim/core/realm/realm_hooks.hpp"

namespace passerby::sim {

/// The realm's part in mail. Letters wait in the store, and only the zone that has their recipient takes them
/// out. This makes a **round** each second, in which it learns of new ones and tells those zones. The same
/// round finds whether the store has chores: letters and rows that have expired, and indexes to build.
class PostOffice {
 public:
  PostOffice(const ContentRef& content, Committer& committer, StoreQueries& store, Directory& directory)
      : content_(content), committer_(committer), store_(store), directory_(directory) {}

  void plug_into(RealmHooks& hooks);

 private:
  [[nodiscard]] records::Chores chores() const;
  void begin_round();
  void end_round(const records::Answer::Letters& found);
  /// Nothing is needed for one who is offline, since a login finds their letters.
  void notify(CharacterId recipient);
  /// Throws `Refusal` if it is too much for a letter.
  void send_gift(const records::Order& order, const world::ItemDefinition& item);

  const ContentRef& content_;
  Committer& committer_;
  StoreQueries& store_;
  Directory& directory_;
  WallTime now_;
  WallTime last_round_;
  bool is_round_due_ = true;
  bool is_on_a_round_ = false;
};

}  // namespace passerby::sim
