#include "sim/features/clock/calendar.hpp"

namespace passerby::sim {
namespace {

using std::chrono::floor;
using std::chrono::minutes;
using std::chrono::seconds;

/// After a longer jump of the wall clock, what was missed stays missed.
constexpr minutes longest_catch_up{65};
constexpr int most_ranges = 16;
constexpr std::string_view at_directive = ".at ";

/// False if it was used up already.
bool use_up(records::MinuteRanges& used, minutes minute) {
  auto& ranges = *used.mutable_ranges();
  const std::int64_t number = minute.count();
  const auto next =
      std::find_if(ranges.begin(), ranges.end(), [&](const auto& range) { return range.last() >= number; });
  if (next != ranges.end() && next->first() <= number) return false;
  if (next != ranges.begin() && std::prev(next)->last() == number - 1) {
    std::prev(next)->set_last(number);
    return true;
  }
  const auto index = static_cast<int>(next - ranges.begin());
  records::MinuteRanges::Range& added = *ranges.Add();
  added.set_first(number);
  added.set_last(number);
  for (int at = ranges.size() - 1; at > index; --at) ranges.SwapElements(at, at - 1);
  if (ranges.size() > most_ranges) {
    ranges[1].set_first(ranges[0].first());
    ranges.erase(ranges.begin());
  }
  return true;
}

}  // namespace

void Calendar::recover(const records::Recovery& stored) {
  for (const records::Entry& entry : stored.entries()) {
    if (entry.has_calendar()) used_ = entry.calendar();
  }
}

void Calendar::begin_tick(const TickInput& input) {
  if (input.unix_ms() == 0) return;
  utc_ = WallTime(std::chrono::milliseconds(input.unix_ms()));
  offset_ = seconds(input.utc_offset_s());
  changes_.clear();
  for (const records::ClockChange& told : input.clock_changes())
    changes_.push_back({std::chrono::sys_seconds(seconds(told.unix_s())), seconds(told.offset_before_s()),
                        seconds(told.offset_after_s())});
  if (input.slept() > 0 && !is_listened_to_) {
    // An NPC who has respawned in this tick must not hear of the minutes before it.
    const auto tick_before = utc_.time_since_epoch() - zone_.content().rules.rate.period();
    last_utc_minute_ = floor<minutes>(tick_before);
    last_minute_ = LocalMinute(floor<minutes>(tick_before + offset_));
  }
  if (const LocalMinute minute = floor<minutes>(local()); minute != last_minute_) enter(minute);
}

std::chrono::sys_seconds Calendar::moment_of(std::chrono::local_seconds time) const {
  const std::chrono::sys_seconds as_if_utc(time.time_since_epoch());
  for (const TimeZone::Change& change : changes_) {
    if (as_if_utc - change.offset_before < change.moment) return as_if_utc - change.offset_before;
    if (as_if_utc - change.offset_after < change.moment) return change.moment;
  }
  return as_if_utc - (changes_.empty() ? offset_ : changes_.back().offset_after);
}

minutes Calendar::skipped_since(minutes utc_minute) const {
  seconds skipped{0};
  for (const TimeZone::Change& change : changes_) {
    if (change.moment.time_since_epoch() > utc_minute && change.moment <= utc_)
      skipped += change.offset_after - change.offset_before;
  }
  return floor<minutes>(skipped);
}

/// At each minute, and not only at those that are meant, since the wall clock may be set meanwhile.
void Calendar::wake_for_schedules(Tick& due) {
  const auto is_scheduled = [](const world::ObjectHead* object) {
    const auto* character = as<Character>(object);
    return character != nullptr && character->image &&
           std::ranges::any_of(character->image->program().handlers, [](const script::Handler& each) {
             return each.event.starts_with(at_directive);
           });
  };
  is_listened_to_ = std::ranges::any_of(population_.columns().object, is_scheduled);
  if (is_listened_to_) due = std::min(due, zone_.after(floor<minutes>(utc_) + minutes(1) - utc_));
}

void Calendar::enter(LocalMinute minute) {
  const minutes utc_minute = floor<minutes>(utc_).time_since_epoch();
  // The minutes since the last tick, this one included.
  const auto passed = [&](minutes gap, minutes skipped = {}) {
    return last_minute_ && gap > minutes(0) && gap - skipped <= longest_catch_up ? gap : minutes(1);
  };
  std::vector<LocalMinute> new_by_utc;
  std::vector<LocalMinute> new_by_local_time;
  for (minutes ago = passed(utc_minute - last_utc_minute_); ago-- > minutes(0);) {
    if (use_up(*used_.mutable_utc(), utc_minute - ago)) new_by_utc.push_back(minute - ago);
  }
  for (minutes ago = passed(minute - last_minute_.value_or(minute), skipped_since(last_utc_minute_));
       ago-- > minutes(0);) {
    if (use_up(*used_.mutable_local(), (minute - ago).time_since_epoch()))
      new_by_local_time.push_back(minute - ago);
  }
  last_minute_ = minute;
  last_utc_minute_ = utc_minute;
  if (!raise_schedules(new_by_utc, new_by_local_time)) return;

  records::Entry entry;
  entry.set_key("calendar");
  *entry.mutable_calendar() = used_;
  committer_.put(entry);
}

bool Calendar::raise_schedules(const std::vector<LocalMinute>& new_by_utc,
                               const std::vector<LocalMinute>& new_by_local_time) {
  const auto& events = zone_.content().handled_events;
  bool any = false;
  for (auto event = events.lower_bound(at_directive);
       event != events.end() && event->starts_with(at_directive); ++event) {
    const std::optional<Schedule> schedule =
        Schedule::parse(std::string_view(*event).substr(at_directive.size()));
    if (!schedule || std::ranges::none_of(schedule->is_for_every_hour() ? new_by_utc : new_by_local_time,
                                          [&](LocalMinute minute) { return schedule->includes(minute); })) {
      continue;
    }
    for (world::ObjectHead* object : population_.columns().object) {
      if (!object->retired && scheduler_.raise(as<Character>(object), {*event}) != nullptr) any = true;
    }
  }
  return any;
}

}  // namespace passerby::sim
