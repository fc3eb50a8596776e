#include "sim/features/quests/lockouts.hpp"

#include <algorithm>

#include "sim/core/blueprint.hpp"
#include "sim/core/scripting/builtin.hpp"
#include "sim/features/quests/quests.hpp"

namespace passerby::sim {
namespace {

namespace chrono = std::chrono;

using namespace script::parameter;

constexpr int most_lockouts = 1000;

chrono::seconds unix_now(const Calendar& calendar) {
  return chrono::floor<chrono::seconds>(calendar.utc()).time_since_epoch();
}

chrono::local_seconds next_reset(Period::Kind kind, const Calendar& calendar, const Rules& rules) {
  const bool is_weekly = kind == Period::Kind::weekly;
  chrono::local_days day = chrono::floor<chrono::days>(calendar.local() - rules.reset_hour) + chrono::days(1);
  if (is_weekly) day += chrono::weekday(rules.reset_weekday) - chrono::weekday(day);
  // The clocks may have been put back to before a reset that has been.
  if (calendar.moment_of(day + rules.reset_hour) <= calendar.utc()) day += chrono::days(is_weekly ? 7 : 1);
  return day + rules.reset_hour;
}

struct LockoutInstructions {
  Calendar& calendar;
  Quests& quests;

  Outcome lock(Run& run, Call& call) const {
    const std::optional<Period> period = call.value(1).type() == script::Type::text
                                             ? Period::named(call.text(1).view())
                                             : Period{.duration = Run::duration(call, 1)};
    if (!period)
      throw Fault(R"(expected "daily", "weekly" or a duration, and got "{}")", call.text(1).view());
    Player& player = run.player();
    quests.edit_within(run.journal(), player);
    run.weigh(24 *
              static_cast<std::size_t>(4 + player.record->lockouts_size() + player.record->quests_size()));
    run.charge(static_cast<std::size_t>(player.record->lockouts_size()) + player.record->quests_size());
    lock_out(*player.record, run.as_name(call.value(0)).view(), *period, calendar, run.zone().rules);
    if (player.record->lockouts_size() > most_lockouts)
      throw Fault("a character may have {} lockouts at most", most_lockouts);
    return Outcome::next();
  }

  chrono::seconds time_locked(Run& run, const Value& name) const {
    run.weigh(static_cast<std::size_t>(run.player().record->lockouts_size()));
    return locked_for(*run.player().record, run.as_text(name).view(), calendar);
  }

  Outcome if_locked(Run& run, Call& call) const {
    return time_locked(run, call.value(0)).count() > 0 ? Outcome::jump(call.label(1)) : Outcome::next();
  }

  Outcome lock_left(Run& run, Call& call) const {
    call.put(0, Value(chrono::milliseconds(time_locked(run, call.value(1))).count()));
    return Outcome::next();
  }
};

}  // namespace

chrono::seconds end_of(const records::Lockout& lockout, const Calendar& calendar) {
  const chrono::seconds until(lockout.until());
  return lockout.is_local() ? calendar.moment_of(chrono::local_seconds(until)).time_since_epoch() : until;
}

chrono::seconds end_of(const records::Lockout& lockout, Period period, const Calendar& calendar) {
  const chrono::seconds end = end_of(lockout, calendar);
  // A day on which the clocks go back has 25 hours.
  const chrono::milliseconds longest =
      period.kind == Period::Kind::fixed
          ? period.duration
          : chrono::days(period.kind == Period::Kind::weekly ? 7 : 1) + chrono::hours(1);
  const chrono::seconds since(lockout.since());
  return since.count() == 0 ? end : since + std::min(end - since, chrono::ceil<chrono::seconds>(longest));
}

chrono::seconds locked_for(const records::Character& character, std::string_view name,
                           const Calendar& calendar) {
  for (const records::Lockout& lockout : character.lockouts()) {
    if (lockout.name() == name)
      return std::max(end_of(lockout, calendar) - unix_now(calendar), chrono::seconds(0));
  }
  return {};
}

void lock_out(records::Character& character, std::string_view name, Period period, const Calendar& calendar,
              const Rules& rules) {
  constexpr chrono::milliseconds longest = chrono::years(1000);
  auto& all = *character.mutable_lockouts();
  const auto goes = [&](const records::Lockout& each) {
    return each.name() == name || end_of(each, calendar) <= unix_now(calendar);
  };
  all.erase(std::remove_if(all.begin(), all.end(), goes), all.end());
  const bool is_local = period.kind != Period::Kind::fixed;
  if (!is_local && period.duration.count() == 0) return;
  records::Lockout& lockout = *all.Add();
  lockout.mutable_name()->assign(name);
  lockout.set_is_local(is_local);
  lockout.set_since(unix_now(calendar).count());
  lockout.set_until(
      (is_local ? next_reset(period.kind, calendar, rules).time_since_epoch()
                : unix_now(calendar) + chrono::ceil<chrono::seconds>(std::min(period.duration, longest)))
          .count());
}

void add_lockout_instructions(Blueprint& blueprint) {
  script::InstructionSet& set = blueprint.add_zone_system<LockoutInstructions>();
  set.begin_topic("Quests and lockouts");
  set.add(
      {.name = "lock",
       .parameters = {input("name"), input("period")},
       .needs_player = true,
       .summary =
           R"(Locks the player out of something until the next "daily" or "weekly" reset, or for a duration of the wall clock. 0 opens it.)",
       .example = R"(lock "well", "daily"; iflocked "well", yes)",
       .function = builtin<&LockoutInstructions::lock>});
  set.add({.name = "iflocked",
           .parameters = {input("name"), label()},
           .needs_player = true,
           .summary = "Jumps while that lasts.",
           .example = R"(lock "well", 1s; wait 2s; iflocked "well", yes; jump no)",
           .function = builtin<&LockoutInstructions::if_locked>});
  set.add({.name = "lock_left",
           .parameters = {output("duration"), input("name")},
           .needs_player = true,
           .summary = "Milliseconds until it opens, in whole seconds, or 0.",
           .example = R"(lock "well", 1m; lock_left n, "well"; print n)",
           .function = builtin<&LockoutInstructions::lock_left>});
}

}  // namespace passerby::sim
