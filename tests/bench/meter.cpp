#include "bench/meter.hpp"

#include <unistd.h>

#include <ctime>
#include <fstream>
#include <stdexcept>
#include <string>

namespace passerby::bench {

Seconds cpu_time(pid_t process) {
  clockid_t clock{};
  timespec time{};
  if (clock_getcpuclockid(process, &clock) != 0 || clock_gettime(clock, &time) != 0) {
    throw std::runtime_error("the measured process is gone");
  }
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

std::size_t resident_bytes(pid_t process) {
  std::size_t mapped_pages = 0;
  std::size_t resident_pages = 0;
  std::ifstream("/proc/" + std::to_string(process) + "/statm") >> mapped_pages >> resident_pages;
  return resident_pages * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
}

Cores::Cores() {
  sched_getaffinity(0, sizeof allowed_, &allowed_);
  for (int core = 0; core < CPU_SETSIZE; ++core) {
    if (!CPU_ISSET(core, &allowed_)) continue;
    if (first_ < 0) first_ = core;
    last_ = core;
  }
}

Cores::~Cores() {
  sched_setaffinity(0, sizeof allowed_, &allowed_);
}

void Cores::use(int core) {
  cpu_set_t only{};
  CPU_SET(core, &only);
  if (sched_setaffinity(0, sizeof only, &only) != 0) throw std::runtime_error("cannot keep to one core");
}

}  // namespace passerby::bench
