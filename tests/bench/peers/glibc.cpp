#include "bench/peers/peer.hpp"
#include "bench/shared_work.hpp"

namespace passerby::bench {

// NOLINTBEGIN(cppcoreguidelines-no-malloc)
Figures measure_peer(std::string_view /*workload*/, const Trial& trial) {
  return {{"ns", time_churn(
                     trial, [](std::size_t bytes) { return std::malloc(bytes); },
                     [](void* block, std::size_t /*bytes*/) { std::free(block); })}};
}
// NOLINTEND(cppcoreguidelines-no-malloc)

}  // namespace passerby::bench
