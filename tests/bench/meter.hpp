#pragma once

#include <sched.h>
#include <sys/types.h>

#include <chrono>
#include <cstddef>

namespace passerby::bench {

using Seconds = std::chrono::duration<double>;

/// Of all the process's threads, in user space and in the kernel.
Seconds cpu_time(pid_t process);

std::size_t resident_bytes(pid_t process);

/// Keeps a server and its clients each to a core of their own, where there are two.
class Cores {
 public:
  Cores();
  Cores(const Cores&) = delete;
  Cores& operator=(const Cores&) = delete;
  ~Cores();

  /// Each holds this thread, and the processes that it then starts.
  void use_servers() const { use(first_); }
  void use_clients() const { use(last_); }

 private:
  static void use(int core);

  cpu_set_t allowed_{};
  int first_ = -1;
  int last_ = -1;
};

}  // namespace passerby::bench
