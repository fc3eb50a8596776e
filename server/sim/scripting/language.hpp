#pragma once

#include <string_view>

#include "script/instruction_set.hpp"

namespace passerby::sim {

/// What a script's literals can name, for `script::Mention`.
namespace category {

constexpr std::string_view script = "script";
constexpr std::string_view item = "item";
constexpr std::string_view map = "map";
constexpr std::string_view shop = "shop";

}  // namespace category

/// The machine's instructions and every feature's.
script::InstructionSet make_language();

}  // namespace passerby::sim
