#include "content/languages/po_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/split.hpp>

#include "base/unicode.hpp"

namespace passerby::content {
namespace {

constexpr std::string_view escape_letters = "ntr\"\\abfv";
constexpr std::string_view escaped_characters = "\n\t\r\"\\\a\b\f\v";

class PoReader {
 public:
  explicit PoReader(const SourceFile& file) : file_(file) {}

  std::vector<PoEntry> read() && {
    for (std::string_view rest = file_.text(); !rest.empty();) {
      const std::string_view line = rest.substr(0, rest.find('\n'));
      rest.remove_prefix(std::min(line.size() + 1, rest.size()));
      read_line(unicode::trimmed(line));
    }
    if (!next_.fields.empty() && !has_msgstr())
      throw SourceError(next_.fields.back().location, "this has no 'msgstr' after it");
    finish_entry();
    return std::move(entries_);
  }

 private:
  [[nodiscard]] Location locate(std::string_view part) const {
    return file_.locate(part.data() - file_.text().data());
  }
  [[nodiscard]] bool has_msgstr() const {
    return !next_.fields.empty() && next_.fields.back().keyword.starts_with("msgstr");
  }

  void finish_entry() {
    if (has_msgstr()) entries_.push_back(std::exchange(next_, {}));
  }

  void read_line(std::string_view line) {
    const bool is_obsolete = line.starts_with("#~") && !line.starts_with("#~|");
    if (is_obsolete) line = unicode::trimmed(line.substr(2));
    if (line.empty()) return;
    if (line.starts_with('#')) return read_comment(line);
    if (!line.starts_with('"')) line = begin_field(line);
    if (next_.fields.empty()) throw SourceError(locate(line), "expected 'msgid' before this string");
    next_.is_obsolete = is_obsolete;
    read_string(line, next_.fields.back().text);
  }

  void read_comment(std::string_view line) {
    finish_entry();
    if (line.starts_with("#,")) {
      std::vector<std::string> flags;
      for (const std::string& flag :
           boost::split(flags, line.substr(2), [](char each) { return each == ','; })) {
        if (!unicode::trimmed(flag).empty()) next_.flags.emplace_back(unicode::trimmed(flag));
      }
    } else if (!line.starts_with("#:") && !line.starts_with("#.")) {
      next_.comments.emplace_back(line);
    }
  }

  /// Gives the rest of the line.
  std::string_view begin_field(std::string_view line) {
    const std::string_view keyword = line.substr(0, line.find_first_of(" \t\""));
    if (keyword == "msgctxt" || keyword == "msgid") finish_entry();
    const std::string_view before = next_.fields.empty() ? std::string_view() : next_.fields.back().keyword;
    const bool fits =
        (keyword == "msgctxt" && before.empty()) ||
        (keyword == "msgid" && (before.empty() || before == "msgctxt")) ||
        ((keyword == "msgstr" || keyword == "msgid_plural") && before == "msgid") ||
        (keyword.starts_with("msgstr[") && (before == "msgid_plural" || before.starts_with("msgstr[")));
    if (!fits) throw SourceError(locate(line), before == "msgid" ? "expected 'msgstr'" : "expected 'msgid'");
    next_.fields.push_back({std::string(keyword), "", locate(line)});
    const std::string_view rest = unicode::trimmed(line.substr(keyword.size()));
    if (!rest.starts_with('"'))
      throw SourceError(locate(line), R"(expected a string in straight quotes, such as "Hola")");
    return rest;
  }

  void read_string(std::string_view line, std::string& text) const {
    std::size_t at = 1;
    for (; at < line.size() && line[at] != '"'; ++at) {
      const std::size_t escape = line[at] == '\\' && at + 1 < line.size() ? escape_letters.find(line[at + 1])
                                                                          : std::string_view::npos;
      if (line[at] == '\\' && escape == std::string_view::npos)
        throw SourceError(locate(line.substr(at)), R"(unknown escape; write \\ for a backslash)");
      text += line[at] == '\\' ? escaped_characters[escape] : line[at];
      at += line[at] == '\\' ? 1 : 0;
    }
    if (at >= line.size()) throw SourceError(locate(line), "this string has no closing '\"'");
    const std::string_view rest = unicode::trimmed(line.substr(at + 1));
    if (!rest.empty() && !rest.starts_with('#'))
      throw SourceError(locate(line.substr(at)), R"(this quote ends the string; write \" for one within it)");
  }

  const SourceFile& file_;
  std::vector<PoEntry> entries_;
  PoEntry next_;
};

/// One that has several lines takes as many.
void write_field(const PoEntry::Field& field, std::string_view prefix, std::string& out) {
  const std::string& text = field.text;
  const std::string next_line = fmt::format("\"\n{}\"", prefix);
  out.append(prefix).append(field.keyword).append(" \"");
  if (!text.empty() && text.find('\n') < text.size() - 1) out += next_line;
  for (const char& byte : text) {
    const std::size_t escape = escaped_characters.find(byte);
    escape == std::string_view::npos ? out += byte : (out += '\\') += escape_letters[escape];
    if (byte == '\n' && &byte != &text.back()) out += next_line;
  }
  out += "\"\n";
}

}  // namespace

const PoEntry::Field& PoEntry::field(std::string_view keyword) const {
  return *std::ranges::find(fields, keyword, &Field::keyword);
}

bool PoEntry::is_translated() const {
  return std::ranges::any_of(
      fields, [](const Field& each) { return each.keyword.starts_with("msgstr") && !each.text.empty(); });
}

bool PoEntry::is_fuzzy() const {
  return std::ranges::count(flags, "fuzzy") > 0;
}

std::vector<PoEntry> read_po(const SourceFile& file) {
  return PoReader(file).read();
}

std::string write_po(const std::vector<PoEntry>& entries) {
  std::string out;
  for (const PoEntry& entry : entries) {
    if (!out.empty()) out += '\n';
    // Those on an earlier msgid must come last.
    std::vector<std::string> comments = entry.comments;
    const auto earlier = std::ranges::stable_partition(comments, [](const std::string& each) {
      return !each.starts_with("#|") && !each.starts_with("#~|");
    });
    for (auto each = comments.begin(); each != earlier.begin(); ++each) out += *each + '\n';
    for (const std::string& reference : entry.references) out += "#: " + reference + '\n';
    if (!entry.flags.empty()) out += fmt::format("#, {}\n", fmt::join(entry.flags, ", "));
    for (const std::string& each : earlier)
      out += (entry.is_obsolete ? "#~" : "#") + each.substr(each.find('|')) + '\n';
    for (const PoEntry::Field& field : entry.fields) write_field(field, entry.is_obsolete ? "#~ " : "", out);
  }
  return out;
}

}  // namespace passerby::content
