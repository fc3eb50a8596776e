#pragma once

#include <optional>
#include <vector>

#include "base/ids.hpp"
#include "protocol/records.hpp"
#include "sim/log_line.hpp"

namespace passerby::sim {

struct CharacterRequest {
  AccountId account;
  CharacterId character;
};

struct NameRequest {
  std::uint64_t letter;
  std::string name_key;
};

struct RealmOutput {
  /// To be delivered at once.
  std::vector<records::Envelope> envelopes;
  std::optional<records::Commit> commit;
  /// For the store. Each is answered by a `Loaded` in a later input.
  std::vector<CharacterRequest> loads;
  /// Likewise by a `LookedUp`.
  std::vector<NameRequest> lookups;
  /// So many rooms must be running. It never goes down.
  std::size_t rooms = 0;
  std::vector<LogLine> log;
};

}  // namespace passerby::sim
