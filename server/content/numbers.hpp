#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace passerby::content {

/// Nothing unless all of `text` is one number from `least` to `most`.
template <class Number>
std::optional<Number> parse_number(std::string_view text, Number least, Number most) {
  // Some programs write whole numbers with a point.
  if (text.ends_with(".0")) text.remove_suffix(2);
  Number value{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  const bool allowed = error == std::errc() && end == text.end() && value >= least && value <= most;
  return allowed ? std::optional(value) : std::nullopt;
}

}  // namespace passerby::content
