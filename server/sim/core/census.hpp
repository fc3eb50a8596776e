#pragma once

#include "base/ticks.hpp"
#include "memory/pool.hpp"

namespace passerby::sim {

struct Census {
  Tick tick;
  std::size_t players = 0;
  std::size_t npcs = 0;
  std::size_t items = 0;
  std::size_t fibers = 0;
  std::size_t timers = 0;
  std::size_t projectiles = 0;
  memory::Pages pages;
  /// Both since the start.
  std::int64_t path_nodes = 0;
  std::int64_t looks = 0;
};

}  // namespace passerby::sim
