#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace passerby {

/// Such as 2030-01-31T09:05:00Z.
std::string time_as_text(std::chrono::system_clock::time_point time);
std::string time_as_text(std::chrono::sys_seconds time);
/// Such as 20300131-090500.250, in UTC. These sort by time.
std::string time_for_file_name(std::chrono::system_clock::time_point time);

/// A whole number and a unit, which is `s`, `m`, `h` or `d`. Nothing if it is not that, or is over a century.
std::optional<std::chrono::seconds> parse_span(std::string_view text);

}  // namespace passerby
