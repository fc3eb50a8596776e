#include "store/rows/keys.hpp"

#include <algorithm>

namespace passerby::store::rows {
namespace {

constexpr char number_tag = 0x10;
constexpr char text_tag = 0x20;
/// No encoded value starts with it, in either direction.
constexpr char beyond_all = '\xFF';

/// No value's bytes are the beginning of another's, so inverting them turns their order round.
std::string encode(const records::ScriptValue& value, bool descends = false) {
  std::string bytes(1, value.has_text() ? text_tag : number_tag);
  if (value.has_text()) {
    for (const char byte : value.text()) bytes.append(1, byte).append(byte == '\0' ? "\1" : "");
    bytes.append(2, '\0');
  } else {
    const std::uint64_t biased = static_cast<std::uint64_t>(value.integer()) ^ std::uint64_t{1} << 63;
    for (int shift = 56; shift >= 0; shift -= 8) bytes += static_cast<char>(biased >> shift);
  }
  if (descends)
    std::ranges::transform(bytes, bytes.begin(), [](char byte) { return static_cast<char>(~byte); });
  return bytes;
}

bool descends_at(const records::Index& index, int position) {
  return position < index.fields_size() && index.fields(position).starts_with('-');
}

}  // namespace

std::string encode_key(const records::ScriptValue& key) {
  if (!key.has_list()) return encode(key);
  std::string bytes;
  for (const records::ScriptValue& part : key.list().elements()) bytes += encode(part);
  return bytes;
}

std::optional<std::string> encode_entry(const records::Index& index, const records::Row& row) {
  std::string bytes;
  for (const std::string_view field : index.fields()) {
    const bool descends = field.starts_with('-');
    const records::ScriptValue* value = records::field_of(row.fields(), field.substr(descends ? 1 : 0));
    if (value == nullptr || value->has_list() || value->has_record()) return std::nullopt;
    bytes += encode(*value, descends);
  }
  return bytes + encode_key(row.key());
}

Range range_of(const records::RowQuery& query) {
  std::string prefix;
  int position = 0;
  for (const records::ScriptValue& value : query.match())
    prefix += encode(value, descends_at(query.index(), position++));
  const bool descends = descends_at(query.index(), position);
  std::string low = query.has_least() ? encode(query.least(), descends) : "";
  std::string high = query.has_most() ? encode(query.most(), descends) : "";
  if (descends) std::swap(low, high);

  Range range{prefix + low, prefix + high + beyond_all};
  if (query.after().empty()) return range;
  if (query.reverse()) {
    range.beyond = std::min(range.beyond, query.after());
  } else {
    range.first = std::max(range.first, query.after() + '\0');
  }
  return range;
}

}  // namespace passerby::store::rows
