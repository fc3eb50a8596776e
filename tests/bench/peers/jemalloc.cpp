#include <jemalloc/jemalloc.h>

#include "bench/peers/peer.hpp"
#include "bench/shared_work.hpp"

namespace passerby::bench {

/// It is told the size of what it releases, which spares it a look-up.
Figures measure_peer(std::string_view /*workload*/, const Trial& trial) {
  // NOLINTNEXTLINE(cppcoreguidelines-no-malloc)
  const auto allocate = [](std::size_t bytes) { return std::malloc(bytes); };
  return {
      {"ns", time_churn(trial, allocate, [](void* block, std::size_t bytes) { sdallocx(block, bytes, 0); })}};
}

}  // namespace passerby::bench
