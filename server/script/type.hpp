#pragma once

#include <cstdint>

namespace passerby::script {

/// Those from `text` on own memory, and those from `list` on hold other values.
enum class Type : std::uint8_t { integer, object, text, list, record };

/// For a message.
constexpr const char* describe(Type type) {
  switch (type) {
    case Type::integer: return "a number";
    case Type::object: return "an object";
    case Type::text: return "a string";
    case Type::list: return "a list";
    case Type::record: return "a record";
  }
  return "";
}

}  // namespace passerby::script
