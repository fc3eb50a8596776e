#include "sim/core/tick.hpp"

namespace passerby::sim {
namespace {

/// A zone is told of the changes of clocks that can move a daily or a weekly reset.
constexpr std::chrono::days changes_behind{2};
constexpr std::chrono::days changes_ahead{9};

}  // namespace

void set_wall_time(TickInput& input, WallTime now, const TimeZone& zone) {
  input.set_unix_ms(now.time_since_epoch().count());
  input.set_utc_offset_s(static_cast<std::int32_t>(zone.offset_at(now).count()));
  input.clear_clock_changes();
  for (const TimeZone::Change& change : zone.changes_between(now - changes_behind, now + changes_ahead)) {
    records::ClockChange& told = *input.add_clock_changes();
    told.set_unix_s(change.moment.time_since_epoch().count());
    told.set_offset_before_s(static_cast<std::int32_t>(change.offset_before.count()));
    told.set_offset_after_s(static_cast<std::int32_t>(change.offset_after.count()));
  }
}

}  // namespace passerby::sim
