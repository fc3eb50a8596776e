#pragma once

#include <sys/resource.h>
#include <algorithm>
#include <cstdint>

namespace passerby::net {

/// Many systems start a process with room for 1,024 sockets, and allow it far more.
inline void allow_most_descriptors() {
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

/// How many sockets players may have. The rest is kept for the database, reloads and operators.
inline std::size_t descriptors_for_players() {
  constexpr rlim_t kept = 64;
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return SIZE_MAX;
  return limit.rlim_cur - std::min(kept, limit.rlim_cur / 4);
}

}  // namespace passerby::net
