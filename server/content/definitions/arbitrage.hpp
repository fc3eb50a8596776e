#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace passerby::content {

/// So many of one good can be had for so many of another, any number of times. Goods are numbered from 0.
struct Exchange {
  std::size_t from = 0;
  std::uint32_t given = 1;
  std::size_t to = 0;
  std::uint32_t received = 1;
};

/// Indexes of exchanges, each of which takes what the one before it gave.
using ExchangeLoop = std::vector<std::size_t>;

/// Up to `most` loops that end with more than they began with. If there is any, one is found. One that only
/// breaks even never is.
std::vector<ExchangeLoop> gaining_loops(std::size_t goods, std::span<const Exchange> exchanges,
                                        std::size_t most);

}  // namespace passerby::content
