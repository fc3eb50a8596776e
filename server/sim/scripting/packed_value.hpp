#pragma once

#include <optional>

#include "protocol/records.hpp"
#include "script/vm/host.hpp"

/// A script's values in the form that is stored, or sent to another zone.
namespace passerby::sim {

/// A reference is a fault.
records::ScriptValue pack(script::Host& host, const script::Value& value);
records::ScriptValue pack(const script::Literal& literal);

/// Nothing if the arena refuses.
std::optional<script::Value> unpack(const records::ScriptValue& packed, memory::Arena& arena);

}  // namespace passerby::sim
