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

struct RealmOutput {
  /// To be delivered at once.
  std::vector<records::Envelope> envelopes;
  std::optional<records::Commit> commit;
  /// For the store. Each is answered by a `Loaded` in a later input.
  std::vector<CharacterRequest> loads;
  std::vector<LogLine> log;
};

}  // namespace passerby::sim
