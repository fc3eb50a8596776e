#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "protocol/records.hpp"
#include "sim/content.hpp"
#include "sim/log_line.hpp"

namespace passerby::sim {

using RealmInput = records::RealmInput;

struct CharacterRequest {
  AccountId account;
  CharacterId character;
};

struct RealmOutput {
  std::vector<records::Envelope> envelopes;
  /// For the store. Each is answered by a `Loaded` in a later input.
  std::vector<CharacterRequest> loads;
  std::vector<LogLine> log;
};

/// What spans zones: who is online, and where. Like a zone, it is a function of its inputs.
///
/// Every character passes through it on the way into a zone, and is not let in again until that zone
/// has stored it and said so. So a character has one owner at a time, and is never read while stale.
class Realm {
 public:
  explicit Realm(const Content& content) : content_(content) {}

  /// Replaces what `output` held.
  void step(const RealmInput& input, RealmOutput& output);

  [[nodiscard]] std::size_t accounts_present() const { return present_.size(); }

 private:
  struct Seat {
    std::string zone;
    ConnectionId connection;
    bool evicting = false;
    /// Where the character came from, in case the zone has no room.
    std::optional<records::Place> origin;
  };

  /// An account whose character is being loaded, or is with a zone.
  struct Presence {
    /// Who wants to play it now, if anyone.
    std::optional<ConnectionId> connection;
    CharacterId character{};
    /// Absent while loading.
    std::optional<Seat> seat;
  };

  void on_login(const records::LoggedIn& login);
  void on_disconnect(const records::Disconnected& disconnect);
  void on_loaded(const records::Loaded& loaded);
  void on_departure(const records::Departed& departed);

  void admit(Presence& presence, records::Character character, std::uint32_t epoch);
  void evict(Presence& presence);
  void dismiss(Presence& presence, const char* code, const char* message);
  [[nodiscard]] bool can_stand_at(const records::Place& place) const;

  const Content& content_;
  std::map<AccountId, Presence> present_;
  RealmOutput output_;
};

}  // namespace passerby::sim
