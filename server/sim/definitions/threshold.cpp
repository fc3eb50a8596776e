#include "sim/definitions/threshold.hpp"

#include <charconv>

#include "base/unicode.hpp"

namespace passerby::sim {

std::optional<Condition> Condition::parse(std::string_view text) {
  const std::size_t sign = text.find_first_of("<>");
  if (sign == std::string_view::npos) return std::nullopt;
  Condition condition{unicode::trimmed(text.substr(0, sign)),
                      text[sign] == '<' ? script::less : script::greater};
  text.remove_prefix(sign + 1);
  if (text.starts_with('=')) {
    condition.orders |= script::equal;
    text.remove_prefix(1);
  }
  text = unicode::trimmed(text);
  if (condition.stat.empty() || text.empty()) return std::nullopt;

  const auto [end, error] = std::from_chars(text.begin(), text.end(), condition.number);
  if (error == std::errc::invalid_argument) {
    condition.other_stat = text;
    return condition;
  }
  const std::string_view unit = unicode::trimmed({end, text.end()});
  condition.is_percentage = unit == "%";
  return error == std::errc() && (unit.empty() || condition.is_percentage) ? std::optional(condition)
                                                                           : std::nullopt;
}

}  // namespace passerby::sim
