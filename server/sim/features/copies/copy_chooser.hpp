#pragma once

#include <map>
#include <string>

#include "sim/features/groups/guilds.hpp"
#include "sim/features/groups/parties.hpp"
#include "sim/features/variables/world_variables.hpp"

namespace passerby::sim {

/// The realm's part in public copies: it chooses one for each who comes to a map that has them, and opens it.
/// A copy closes by itself.
class CopyChooser {
 public:
  CopyChooser(const ContentRef& content, Committer& committer, Directory& directory, Parties& parties,
              Guilds& guilds, WorldVariables& variables)
      : content_(content),
        committer_(committer),
        directory_(directory),
        parties_(parties),
        guilds_(guilds),
        variables_(variables) {}

  void plug_into(RealmHooks& hooks);

 private:
  /// The copies of one map, as they are for one character.
  class Choice;

  struct Departure {
    CharacterId character{};
    /// 0 for none.
    std::uint32_t asked_for = 0;
    bool was_refused = false;
  };

  void seat(CharacterId character, records::Seat& seat);
  [[nodiscard]] std::uint32_t choose(CharacterId character, const std::string& map);
  /// Its room has become vacant, after reading the realm's envelopes up to that one.
  void on_closed(const std::string& address, std::uint64_t read);

  const ContentRef& content_;
  Committer& committer_;
  Directory& directory_;
  Parties& parties_;
  Guilds& guilds_;
  WorldVariables& variables_;
  /// By address, the sequence number of the order that opened each.
  std::map<std::string, std::uint64_t> open_;
  /// Of the last who has left a zone. They are seated at once, or it lapses.
  Departure departure_;
};

}  // namespace passerby::sim
