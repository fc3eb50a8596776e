#pragma once

#include <passerby/records/v1/records.pb.h>

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

namespace passerby::records {

using namespace v1;

/// What `Envelope::to` may hold.
namespace address {

constexpr const char* gateway = "gateway";
constexpr const char* realm = "realm";
constexpr const char* admin = "admin";

inline std::string zone(std::string_view name) {
  return "zone/" + std::string(name);
}

/// A room is a zone without a map of its own, which holds one instance's map after another. No map's name
/// starts like a room's.
inline std::string room_name(std::size_t index) {
  return "#" + std::to_string(index + 1);
}

/// The zone for a public copy of a map, counting from 1. The first is the map's own, and each other is a room
/// that is kept for it.
inline std::string copy_name(const std::string& map, std::uint32_t copy) {
  return copy <= 1 ? map : "#" + map + "#" + std::to_string(copy);
}

inline bool is_room_name(std::string_view name) {
  return name.starts_with('#');
}

inline bool is_instances_room(std::string_view name) {
  return name.starts_with('#') && name.rfind('#') == 0;
}

}  // namespace address

/// Who has items, in the ledger.
namespace holder {

constexpr const char* post = "post";

constexpr const char* character_prefix = "character/";

inline std::string character(std::uint64_t id) {
  return character_prefix + std::to_string(id);
}

inline std::string bank(std::uint64_t account) {
  return "bank/" + std::to_string(account);
}

inline std::string row(const std::string& table, const ScriptValue& key) {
  const auto spell = [](const ScriptValue& part) {
    return '/' + (part.has_text() ? part.text() : std::to_string(part.integer()));
  };
  std::string holder = "row/" + table + (key.has_list() ? "" : spell(key));
  for (const ScriptValue& part : key.list().elements()) holder += spell(part);
  return holder;
}
inline std::string ground(std::string_view zone) {
  return "ground/" + std::string(zone);
}

}  // namespace holder

constexpr const char* variable_key_prefix = "variable/";
constexpr const char* kept_key_prefix = "kept/";

inline Entry entry_for(const std::string& name, const ScriptValue& value) {
  Entry entry;
  entry.set_key(variable_key_prefix + name);
  entry.mutable_variable()->set_name(name);
  *entry.mutable_variable()->mutable_value() = value;
  return entry;
}

/// The first of the 2³² ids that belong to an epoch.
constexpr std::uint64_t first_id_of(std::uint64_t epoch) {
  return epoch << 32;
}

/// For a connection or an order, that is also the node that it came from.
constexpr std::uint64_t epoch_of(std::uint64_t id) {
  return id >> 32;
}

inline LedgerLine ledger_line(const Stack& stack, const std::string& from, const std::string& to,
                              const std::string& cause) {
  LedgerLine line;
  line.set_item(stack.item());
  line.set_count(stack.count());
  line.set_item_id(stack.id());
  line.set_from(from);
  line.set_to(to);
  line.set_cause(cause);
  return line;
}

constexpr int most_stacks_in_a_letter = 8;
/// Of a row's fields, as they are stored.
constexpr std::size_t most_row_bytes = std::size_t{16} << 10;

inline std::string seat_key(std::uint64_t account) {
  return "seat/" + std::to_string(account);
}

/// Null if it has none of that name.
inline const ScriptValue* field_of(const ScriptRecord& record, std::string_view name) {
  for (const Variable& field : record.fields()) {
    if (field.name() == name) return &field.value();
  }
  return nullptr;
}

/// For the room that is kept for it. In a public copy, the map's own name means that copy.
inline Furnish furnishing_of_copy(const std::string& map, std::uint32_t copy) {
  Furnish order;
  order.set_map(map);
  order.set_copy(copy);
  Furnish::Part& part = *order.add_parts();
  part.set_map(map);
  part.set_room(address::copy_name(map, copy));
  return order;
}

inline bool ignores(const Character& character, const std::string& name_key) {
  return std::find(character.ignored().begin(), character.ignored().end(), name_key) !=
         character.ignored().end();
}

/// Makes it its sender's again.
inline void turn_back(Letter& letter) {
  letter.set_to(letter.from());
  letter.set_returned(true);
}

/// One from a script, or one that has come back already, has nowhere else to go.
inline bool can_be_turned_back(const Letter& letter) {
  return letter.from() != 0 && !letter.returned();
}

inline Envelope envelope_to(std::string address) {
  Envelope envelope;
  envelope.set_to(std::move(address));
  return envelope;
}

}  // namespace passerby::records
