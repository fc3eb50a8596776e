#pragma once

#include <string_view>

#include "bench/workloads.hpp"

namespace passerby::bench {

/// Each peer is a program, since some replace the allocator and two have the same symbols. It defines this,
/// whose figures have `ns` for one unit of the work.
Figures measure_peer(std::string_view workload, const Trial& trial);

}  // namespace passerby::bench
