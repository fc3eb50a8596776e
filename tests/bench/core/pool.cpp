#include "bench/core/peer.hpp"
#include "bench/shared_work.hpp"
#include "memory/arena.hpp"

namespace passerby::bench {

Figures measure_pool(const Trial& trial) {
  const memory::Pages budget{trial.size / 64 + 64};
  memory::Pool pool(budget);
  memory::Arena arena(pool, budget);
  memory::Pages pages;
  const double ours = time_churn(
      trial, [&](std::size_t bytes) { return arena.allocate(bytes); },
      [&](void* segment, std::size_t /*bytes*/) { arena.release(segment); },
      [&] { pages = arena.pages_in_use(); });
  const double jemalloc = peer_at_its_best("jemalloc", "pool", trial)["ns"];
  return {{"live", trial.size},
          {"ns_per_pair", rounded(ours)},
          {"jemalloc_ns_per_pair", rounded(jemalloc)},
          {"glibc_ns_per_pair", rounded(peer_at_its_best("glibc", "pool", trial)["ns"])},
          {"ratio", rounded(ours / jemalloc)},
          {"pages_mb", rounded(static_cast<double>(pages.count * memory::page_bytes) / 1e6)}};
}

}  // namespace passerby::bench
