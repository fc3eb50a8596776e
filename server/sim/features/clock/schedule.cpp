#include "sim/features/clock/schedule.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "base/unicode.hpp"

namespace passerby::sim {
namespace {

using Reader = std::optional<unsigned> (*)(std::string_view);

/// What comes before the separator, and what comes after it if there is one.
std::pair<std::string_view, std::optional<std::string_view>> cut(std::string_view text, char separator) {
  const std::size_t at = text.find(separator);
  if (at == std::string_view::npos) return {unicode::trimmed(text), std::nullopt};
  return {unicode::trimmed(text.substr(0, at)), unicode::trimmed(text.substr(at + 1))};
}

std::optional<unsigned> read_number(std::string_view text) {
  unsigned number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc() && end == text.end() ? std::optional(number) : std::nullopt;
}

std::optional<unsigned> read_day(std::string_view text) {
  constexpr std::array<std::string_view, 7> days{"monday", "tuesday",  "wednesday", "thursday",
                                                 "friday", "saturday", "sunday"};
  const auto* day = std::ranges::find_if(
      days, [&](std::string_view name) { return text.size() >= 3 && name.starts_with(text); });
  return day == days.end() ? std::nullopt : std::optional(static_cast<unsigned>(day - days.begin()));
}

/// Items such as `5`, `22-2` and `*/10`, with commas between them. None is set if it is malformed.
std::bitset<60> read_field(std::string_view text, unsigned count, Reader read) {
  std::bitset<60> field;
  for (std::optional<std::string_view> rest = text; rest;) {
    const auto [item, more] = cut(*rest, ',');
    rest = more;
    const auto [range, step_text] = cut(item, '/');
    const auto [from, to] = cut(range, '-');
    const unsigned first = range == "*" ? 0 : read(from).value_or(count);
    const unsigned last =
        range == "*" || (step_text && !to) ? count - 1 : read(to.value_or(from)).value_or(count);
    const unsigned step = read_number(step_text.value_or("1")).value_or(0);
    if (first >= count || last >= count || step == 0 || step > count) return {};
    for (unsigned offset = 0; offset <= (last + count - first) % count; offset += step)
      field.set((first + offset) % count);
  }
  return field;
}

}  // namespace

std::optional<Schedule> Schedule::parse(std::string_view text) {
  const auto [days_and_hours, minutes] = cut(text, ':');
  const std::size_t hours_start =
      std::min(days_and_hours.find_first_of("0123456789*"), days_and_hours.size());
  const std::string_view days = days_and_hours.substr(0, hours_start);
  Schedule schedule;
  schedule.days_ = read_field(days.empty() ? "*" : days, 7, read_day);
  schedule.hours_ = read_field(days_and_hours.substr(hours_start), 24, read_number);
  schedule.minutes_ = read_field(minutes.value_or(""), 60, read_number);
  return schedule.days_.any() && schedule.hours_.any() && schedule.minutes_.any() ? std::optional(schedule)
                                                                                  : std::nullopt;
}

bool Schedule::includes(LocalMinute minute) const {
  const auto day = std::chrono::floor<std::chrono::days>(minute);
  const std::chrono::hh_mm_ss time(minute - day);
  return days_[std::chrono::weekday(day).iso_encoding() - 1] && hours_[time.hours().count()] &&
         minutes_[time.minutes().count()];
}

}  // namespace passerby::sim
