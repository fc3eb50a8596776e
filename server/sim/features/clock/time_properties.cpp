#include "sim/core/blueprint.hpp"
#include "sim/core/scripting/builtin.hpp"
#include "sim/features/clock/calendar.hpp"

namespace passerby::sim {
namespace {

namespace chrono = std::chrono;

struct Reading {
  chrono::local_days day;
  chrono::year_month_day date;
  chrono::hh_mm_ss<chrono::seconds> time;
  chrono::seconds unix_time;
};

std::int64_t year(const Reading& now) {
  return static_cast<int>(now.date.year());
}

std::int64_t month(const Reading& now) {
  return static_cast<unsigned>(now.date.month());
}

std::int64_t day(const Reading& now) {
  return static_cast<unsigned>(now.date.day());
}

std::int64_t weekday(const Reading& now) {
  return chrono::weekday(now.day).iso_encoding();
}

std::int64_t hour(const Reading& now) {
  return now.time.hours().count();
}

std::int64_t minute(const Reading& now) {
  return now.time.minutes().count();
}

std::int64_t second(const Reading& now) {
  return now.time.seconds().count();
}

std::int64_t days(const Reading& now) {
  return now.day.time_since_epoch().count();
}

std::int64_t unix_time(const Reading& now) {
  return now.unix_time.count();
}

Value game_time(Run& run, ObjectId /*object*/) {
  const ZoneContext& zone = run.zone();
  return Value(zone.rules.rate.duration_of({zone.now.number}).count());
}

std::string check_schedule(std::string_view text) {
  return Schedule::parse(text) ? "" : R"(expected a schedule such as "18:30", "sat,sun 9-17:00" or "*:*/15")";
}

struct TimeProperties {
  Calendar& calendar;

  template <auto Part>
  Value read(Run& /*run*/, ObjectId /*object*/) const {
    const auto day = chrono::floor<chrono::days>(calendar.local());
    const Reading reading{day, chrono::year_month_day(day), chrono::hh_mm_ss(calendar.local() - day),
                          chrono::floor<chrono::seconds>(calendar.utc()).time_since_epoch()};
    return Value(std::int64_t{Part(reading)});
  }
};

}  // namespace

void add_clock(Blueprint& blueprint) {
  blueprint.add_zone_system<Calendar>();
  script::InstructionSet& set = blueprint.add_zone_system<TimeProperties>();
  set.add_event(
      {".at", "schedule, label", false, "The wall clock reaches a minute of the schedule.", check_schedule});
  const auto add = [&set](script::Property property) {
    // Whoever watches the clock keeps time.
    property.reading_matters = true;
    set.add_property(property);
  };
  add({"time.year", "The wall clock's year. This and the next seven follow the setting `time_zone`.",
       builtin<&TimeProperties::read<year>>});
  add({"time.month", "From 1 to 12.", builtin<&TimeProperties::read<month>>});
  add({"time.day", "Of the month, from 1.", builtin<&TimeProperties::read<day>>});
  add({"time.weekday", "From 1 for Monday to 7.", builtin<&TimeProperties::read<weekday>>});
  add({"time.hour", "From 0 to 23.", builtin<&TimeProperties::read<hour>>});
  add({"time.minute", "From 0 to 59.", builtin<&TimeProperties::read<minute>>});
  add({"time.second", "From 0 to 59.", builtin<&TimeProperties::read<second>>});
  add({"time.days", "Days since 1970. Save it to allow something once a day.",
       builtin<&TimeProperties::read<days>>});
  add({"time.unix", "Seconds since 1970, in UTC.", builtin<&TimeProperties::read<unix_time>>});
  add({"time.ms", "Milliseconds by the zone's own ticks, for measuring. The wall clock does not move it.",
       builtin<game_time>});
}

}  // namespace passerby::sim
