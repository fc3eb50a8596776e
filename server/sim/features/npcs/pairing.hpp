#pragma once

#include <optional>
#include <span>
#include <vector>

#include "sim/definitions/content.hpp"

namespace passerby::sim {

/// For each placement of an edited map, the index that it had before, if it is not new. A name makes an
/// object the same one; among namesakes the editor's id decides, and then the order.
std::vector<std::optional<std::size_t>> pair_up(std::span<const Placement> before,
                                                std::span<const Placement> after);

}  // namespace passerby::sim
