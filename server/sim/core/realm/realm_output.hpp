#pragma once

#include <optional>
#include <vector>

#include "base/ids.hpp"
#include "protocol/records.hpp"
#include "sim/core/log_line.hpp"

namespace passerby::sim {

struct RealmOutput {
  /// To be delivered at once.
  std::vector<records::Envelope> envelopes;
  std::optional<records::Commit> commit;
  /// For the store, behind the commit. Each gets an `Answer` in a later input.
  std::vector<records::Query> queries;
  /// So many rooms must be running. It never goes down.
  std::size_t rooms = 0;
  std::vector<LogLine> log;
};

}  // namespace passerby::sim
