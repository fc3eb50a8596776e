#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "protocol/records.hpp"
#include "world/definitions.hpp"

/// The arithmetic of bags. Stacks are filled before new ones are begun, and the smallest is taken from
/// first. So an item has one partial stack at most, and what could fit always does.
namespace passerby::sim::container {

using Stacks = std::vector<records::Stack>;

std::int64_t count(const records::Container& container, std::string_view item);

/// How many more would fit.
std::int64_t room(const records::Container& container, std::uint32_t slots,
                  const world::ItemDefinition& item);

/// Nothing, with nothing changed, if there are fewer. `slot` picks among items that do not stack.
std::optional<Stacks> take(records::Container& container, std::string_view item, std::int64_t wanted,
                           std::optional<std::uint32_t> slot);

/// False if it does not all fit, and then part of it may have gone in.
[[nodiscard]] bool put(records::Container& container, std::uint32_t slots, records::Stack stack,
                       std::uint32_t most_in_stack);

}  // namespace passerby::sim::container
