#pragma once

#include <google/protobuf/message_lite.h>

#include <boost/pfr/core.hpp>
#include <string>

#include "base/state_hash.hpp"

namespace passerby::sim {

/// The same in every process, even with a map in it.
std::string canonical_bytes(const google::protobuf::MessageLite& message);

/// What a plain pointer stands for: an object's id, a definition's key or name, or else only that it is set.
template <class Pointee>
void hash_reference(StateHash& hash, const Pointee* pointee) {
  hash.add(pointee != nullptr);
  if (pointee == nullptr) return;
  if constexpr (requires { pointee->id; }) {
    hash.add(pointee->id);
  } else if constexpr (requires { pointee->key; }) {
    hash.add(pointee->key);
  } else if constexpr (requires { pointee->name; }) {
    hash.add(pointee->name);
  }
}

/// Walks the **state** of a value: all of it that a later tick reads, and no cache.
///
/// A class describes that once, with a member `state()` that ties its fields together. A plain struct, a
/// container or a message needs no description.
template <class Value>
void hash_state(StateHash& hash, const Value& value) {
  const auto walk = [&hash](const auto&... parts) { (hash_state(hash, parts), ...); };
  if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value> || std::is_same_v<Value, std::string>) {
    hash.add(value);
  } else if constexpr (std::is_pointer_v<Value>) {
    hash_reference(hash, value);
  } else if constexpr (std::derived_from<Value, google::protobuf::MessageLite>) {
    hash.add(canonical_bytes(value));
  } else if constexpr (requires { value.state(); }) {
    walk(value.state());
  } else if constexpr (requires { value.add_to(hash); }) {
    value.add_to(hash);
  } else if constexpr (requires { value.view(); }) {
    hash.add(value.view());
  } else if constexpr (requires { value.time_since_epoch(); }) {
    walk(value.time_since_epoch());
  } else if constexpr (requires { value.count(); }) {
    hash.add(value.count());
  } else if constexpr (std::ranges::range<const Value>) {
    for (const auto& element : value) walk(element);
    hash.add(std::ranges::distance(value));
  } else if constexpr (requires { std::tuple_size<Value>::value; }) {
    std::apply(walk, value);
  } else if constexpr (requires { *value; }) {
    hash.add(static_cast<bool>(value));
    if (value) walk(*value);
  } else {
    boost::pfr::for_each_field(value, [&](const auto& field) { walk(field); });
  }
}

}  // namespace passerby::sim
