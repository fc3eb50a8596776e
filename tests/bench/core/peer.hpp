#pragma once

#include <string>

#include "bench/workloads.hpp"

namespace passerby::bench {

/// Runs one of the programs in `peers/`, with huge pages for its heap and without, and gives the figures of
/// the run whose `ns` is less.
Figures peer_at_its_best(const std::string& name, const std::string& workload, const Trial& trial);

}  // namespace passerby::bench
