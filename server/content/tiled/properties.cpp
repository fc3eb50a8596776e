#include "content/tiled/properties.hpp"

#include <set>

#include "base/unicode.hpp"
#include "content/numbers.hpp"

namespace passerby::content::tiled {

std::string Property::spelling() const {
  const bool is_whole = type != "float" || value.find_first_of(".e") == std::string::npos;
  if (type != "string" && type != "file" && type != "color" && is_whole) return value;
  std::string quoted = "\"";
  for (const char byte : value) {
    if (byte == '"' || byte == '\\' || byte == '\n') quoted += '\\';
    if (byte == '{') quoted += '{';
    quoted += byte == '\n' ? 'n' : byte;
  }
  return quoted + '"';
}

std::optional<bool> Property::truth() const {
  const std::string word = unicode::fold(unicode::trimmed(value));
  if (const std::optional<std::int64_t> number = parse_number(word, INT64_MIN, INT64_MAX)) return number != 0;
  if (word == "true" || word == "yes") return true;
  return word == "false" || word == "no" ? std::optional(false) : std::nullopt;
}

const Property* Properties::find(std::string_view wanted) const {
  for (const Property& each : *this) {
    if (each.name == wanted && !each.value.empty()) return &each;
  }
  return nullptr;
}

void Properties::inherit(const Properties& parent) {
  if (parent.empty()) return;
  std::set<std::string> own;
  for (const Property& each : *this) own.insert(each.name);
  for (const Property& each : parent) {
    if (!own.contains(each.name)) push_back(each);
  }
}

void Properties::add_members(const std::string& outer, const Properties& members) {
  for (const Property& member : members) emplace_back(member).name = outer + '.' + member.name;
}

std::string Properties::spelling() const {
  std::string inside;
  for (const Property& each : *this) inside += (inside.empty() ? "" : ", ") + each.spelling();
  return '[' + inside + ']';
}

}  // namespace passerby::content::tiled
