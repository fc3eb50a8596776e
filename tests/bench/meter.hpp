#pragma once

#include <sched.h>
#include <sys/types.h>

#include <chrono>
#include <cstddef>
#include <functional>
#include <vector>

namespace passerby::bench {

using Seconds = std::chrono::duration<double>;

/// Of all the process's threads, in user space and in the kernel.
Seconds cpu_time(pid_t process);

std::size_t resident_bytes(pid_t process);

/// To three significant digits, which is more than a shared machine repeats.
double rounded(double figure);

/// Calls `round` again and again, and gives the median of the CPU time that this process took for one.
Seconds median_cpu_time(std::chrono::seconds duration, const std::function<void()>& round);
double median_of(std::vector<double> samples);

inline double nanoseconds_each(Seconds time, std::size_t count) {
  return time.count() * 1e9 / static_cast<double>(count);
}

/// Keeps a server and its clients each to a core of their own, where there are two.
class Cores {
 public:
  Cores();
  Cores(const Cores&) = delete;
  Cores& operator=(const Cores&) = delete;
  ~Cores();

  /// Starts a process on the first core, and moves this thread, with what it starts from now on, to the last.
  template <class Process, class... Arguments>
  Process start_apart(Arguments&&... arguments) const {
    struct MoveAway {
      int core;
      ~MoveAway() { use(core); }
    } const afterwards{last_};
    use(first_);
    return Process(std::forward<Arguments>(arguments)...);
  }

 private:
  static void use(int core);

  cpu_set_t allowed_{};
  int first_ = -1;
  int last_ = -1;
};

}  // namespace passerby::bench
