#pragma once

#include <optional>
#include <vector>

#include "base/ids.hpp"
#include "base/ticks.hpp"
#include "base/time_zone.hpp"
#include "protocol/records.hpp"
#include "script/vm/stop.hpp"
#include "sim/core/log_line.hpp"
#include "sim/core/packet_batch.hpp"

namespace passerby::sim {

/// A message of the schema, so that it can be recorded and fed in again.
using TickInput = records::TickInput;

/// Tells a zone all that it may know of the wall clock and the time zone.
void set_wall_time(TickInput& input, WallTime now, const TimeZone& zone);

struct MainEnded {
  ObjectId object;
  script::Stop how;
};

/// All that a zone tells the outside in one tick. Reuse one, and its buffers are reused too.
struct TickOutput {
  PacketBatch packets;
  /// To be delivered at once, before the packets.
  std::vector<records::Envelope> envelopes;
  std::optional<records::Commit> commit;
  /// For the store, behind the commit, or for a service. Each gets an `Answer` in a later input.
  std::vector<records::Query> queries;
  std::vector<LogLine> log;
  std::vector<MainEnded> ended;
  /// The tick's instruction budget ran out, and fibers are left waiting their turn.
  bool fibers_deferred = false;

  /// So many of the next ticks may be left out, for as long as there is no input. The next one that is not
  /// says how many were, in `slept`.
  Ticks may_sleep;

  void clear() {
    may_sleep = {};
    packets.clear();
    envelopes.clear();
    commit.reset();
    queries.clear();
    log.clear();
    ended.clear();
    fibers_deferred = false;
  }
};

}  // namespace passerby::sim
