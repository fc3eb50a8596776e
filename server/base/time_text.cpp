#include "base/time_text.hpp"

#include <charconv>

#include <fmt/chrono.h>

namespace passerby {

namespace chrono = std::chrono;

std::string time_as_text(chrono::system_clock::time_point time) {
  return time_as_text(chrono::floor<chrono::seconds>(time));
}

std::string time_as_text(chrono::sys_seconds time) {
  return fmt::format("{:%FT%TZ}", fmt::gmtime(time.time_since_epoch().count()));
}

std::string time_for_file_name(chrono::system_clock::time_point time) {
  const std::int64_t ms = chrono::floor<chrono::milliseconds>(time).time_since_epoch().count();
  return fmt::format("{:%Y%m%d-%H%M%S}.{:03}", fmt::gmtime(ms / 1000), ms % 1000);
}

std::optional<chrono::seconds> parse_span(std::string_view text) {
  std::uint32_t count = 0;
  const auto [unit, error] = std::from_chars(text.begin(), text.end(), count);
  if (error != std::errc() || count == 0 || unit + 1 != text.end()) return std::nullopt;
  chrono::seconds span{count};
  switch (*unit) {
    case 'd': span *= 24; [[fallthrough]];
    case 'h': span *= 60; [[fallthrough]];
    case 'm': span *= 60; [[fallthrough]];
    case 's': return span > chrono::years(100) ? std::nullopt : std::optional(span);
    default: return std::nullopt;
  }
}

}  // namespace passerby
