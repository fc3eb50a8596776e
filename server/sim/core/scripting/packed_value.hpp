#pragma once

#include <optional>

#include "protocol/records.hpp"
#include "script/vm/host.hpp"

/// A script's values in the form that is stored, or sent to another zone.
namespace passerby::sim {

/// How many bytes `pack_into` would make of it, found without packing. A reference is a fault.
std::size_t packed_bytes(script::Host& host, const script::Value& value);
/// What `pack_into` weighs.
std::size_t packing_weight(const script::Value& value);
/// For a value that `packed_bytes` has passed. It never faults, and reuses what memory `packed` has.
void pack_into(const script::Value& value, records::ScriptValue& packed);
/// All three together.
records::ScriptValue pack(script::Host& host, const script::Value& value);
records::ScriptValue pack(const script::Literal& literal);

script::Literal to_literal(const records::ScriptValue& packed);
void drop_glosses(records::ScriptValue& packed);
void drop_glosses(records::ScriptRecord& packed);
/// Whether it has no reference in it, and is no larger than that.
bool can_be_packed(const script::Value& value, std::size_t most_bytes);
/// Nothing if the arena refuses.
std::optional<script::Value> unpack(const records::ScriptValue& packed, memory::Arena& arena);
/// The same within a run, which it weighs.
script::Value unpack(script::Host& host, const records::ScriptValue& packed);

}  // namespace passerby::sim
