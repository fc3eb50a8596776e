#pragma once

#include <string>

#include "base/diagnostic.hpp"
#include "base/unicode.hpp"

namespace passerby::runtime {

/// `path:line`
inline std::string line_name(const Location& where) {
  return where.path + ':' + std::to_string(where.position.line);
}

/// The statement that begins there, as far as it is on that line.
inline std::string statement_at(const Location& where) {
  constexpr std::size_t most_characters = 100;
  std::string_view text = std::string_view(*where.text).substr(where.offset);
  text = text.substr(0, text.find('\n'));
  bool is_quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (!is_quoted && (text[at] == ';' || text.substr(at).starts_with("//"))) {
      text = text.substr(0, at);
    } else if (text[at] == '\\') {
      ++at;
    } else if (text[at] == '"') {
      is_quoted = !is_quoted;
    }
  }
  return std::string(unicode::trimmed(text.substr(0, unicode::offset_of(text, most_characters))));
}

}  // namespace passerby::runtime
