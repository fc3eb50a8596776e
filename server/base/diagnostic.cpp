#include "base/diagnostic.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "base/unicode.hpp"

namespace passerby {
namespace {

std::string shown(std::string_view text) {
  std::string untabbed;
  for (const char byte : text) untabbed += byte == '\t' ? std::string("    ") : std::string(1, byte);
  return unicode::printable(untabbed);
}

/// The line round the location, and a caret under it.
std::string excerpt(const Location& location) {
  constexpr std::size_t reach = 120;
  const std::string_view text = *location.text;
  std::size_t begin = location.offset;
  std::size_t end = location.offset;
  const auto goes_on = [&](std::size_t edge, std::size_t covered) {
    return covered < reach || (covered < reach + 4 && !unicode::begins_code_point(text[edge]));
  };
  while (begin > 0 && text[begin - 1] != '\n' && goes_on(begin, location.offset - begin)) --begin;
  while (end < text.size() && text[end] != '\n' && goes_on(end, end - location.offset)) ++end;

  const std::string before = (begin > 0 && text[begin - 1] != '\n' ? "..." : "") +
                             shown(text.substr(begin, location.offset - begin));
  const std::string number = fmt::format("{:>5}", location.position.line);
  return fmt::format("{} | {}{}{}\n{} | {}^", number, before,
                     shown(text.substr(location.offset, end - location.offset)),
                     end < text.size() && text[end] != '\n' ? "..." : "", std::string(number.size(), ' '),
                     std::string(unicode::width(before), ' '));
}

}  // namespace

std::string Location::to_string() const {
  return fmt::format("{}:{}:{}", path, position.line, position.column);
}

std::string Diagnostic::to_string() const {
  return fmt::format("{}: {}: {}", location.to_string(), severity == Severity::warning ? "warning" : "error",
                     message);
}

std::string Diagnostic::in_full() const {
  std::string text = unicode::printable(to_string());
  if (location.text) text += '\n' + excerpt(location);
  for (const std::string& note : notes) text += "\n  " + unicode::printable(note);
  return text;
}

void Diagnostics::add(Diagnostic diagnostic) {
  errors_ += diagnostic.severity == Severity::error ? 1 : 0;
  found_.push_back(std::move(diagnostic));
}

void Diagnostics::add_all(const Diagnostics& others) {
  for (const Diagnostic& each : others.found_) add(each);
}

std::vector<Diagnostic> Diagnostics::sorted() const {
  const auto identity = [](const Diagnostic& each) {
    return std::tie(each.location.path, each.location.position, each.message);
  };
  std::vector<Diagnostic> all = found_;
  std::ranges::stable_sort(all, {}, identity);
  all.erase(std::ranges::unique(all, {}, identity).begin(), all.end());
  return all;
}

}  // namespace passerby
