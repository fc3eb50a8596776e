#pragma once

#include <optional>

#include "protocol/records.hpp"
#include "script/fault.hpp"
#include "script/vm/host.hpp"

/// A script's values in the form that is stored, or sent to another zone.
namespace passerby::sim {

inline records::ScriptValue pack(script::Host& host, const script::Value& value) {
  using Type = script::Value::Type;
  if (value.type() == Type::object)
    throw script::Fault("a reference cannot be saved, and cannot leave its zone");
  records::ScriptValue packed;
  value.type() == Type::integer ? packed.set_integer(value.integer())
                                : packed.set_text(std::string(host.as_text(value).view()));
  return packed;
}

/// Nothing if the arena refuses.
inline std::optional<script::Value> unpack(const records::ScriptValue& packed, memory::Arena& arena) {
  if (!packed.has_text()) return script::Value(std::int64_t{packed.integer()});
  std::optional<memory::Text> text = memory::Text::make(arena, packed.text());
  return text ? std::optional(script::Value(std::move(*text))) : std::nullopt;
}

}  // namespace passerby::sim
