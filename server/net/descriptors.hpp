#pragma once

#include <sys/resource.h>

namespace passerby::net {

/// Many systems start a process with room for 1,024 sockets, and allow it far more.
inline void allow_most_descriptors() {
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

}  // namespace passerby::net
