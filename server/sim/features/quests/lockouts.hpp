#pragma once

#include "sim/features/clock/calendar.hpp"
#include "sim/features/quests/definitions.hpp"

namespace passerby::sim {

/// In seconds since 1970, in UTC.
std::chrono::seconds end_of(const records::Lockout& lockout, const Calendar& calendar);

/// For a quest's, whose period an edit may have shortened since.
std::chrono::seconds end_of(const records::Lockout& lockout, Period period, const Calendar& calendar);
/// 0 if it is open.
std::chrono::seconds locked_for(const records::Character& character, std::string_view name,
                                const Calendar& calendar);

/// Replaces one of that name, and drops those that are over. A fixed period of 0 opens it.
void lock_out(records::Character& character, std::string_view name, Period period, const Calendar& calendar,
              const Rules& rules);

}  // namespace passerby::sim
