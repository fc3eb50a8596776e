#pragma once

#include <map>
#include <set>

#include "sim/realm/directory.hpp"

namespace passerby::sim {

/// Passes letters on to the zone that has their recipient, and stores them while there is none.
class PostOffice {
 public:
  PostOffice(const records::Recovery& stored, Committer& committer, Directory& directory,
             RealmOutput& output);

  void accept(records::Letter letter);
  void on_looked_up(const records::LookedUp& answer);
  void on_coming_or_going(CharacterId character);
  /// Asks the store again about the names that it could not look up.
  void retry_lookups();

 private:
  void keep(records::Letter letter);
  void ask_store(const records::Letter& letter);

  Committer& committer_;
  Directory& directory_;
  RealmOutput& output_;
  /// By recipient, which is 0 while it is being looked up, and then by id.
  std::map<CharacterId, std::map<std::uint64_t, records::Letter>> waiting_;
  std::set<std::uint64_t> to_retry_;
};

}  // namespace passerby::sim
