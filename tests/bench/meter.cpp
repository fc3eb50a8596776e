#include "bench/meter.hpp"

#include <unistd.h>

#include <algorithm>
#include <ctime>
#include <fstream>
#include <stdexcept>
#include <string>

#include <fmt/core.h>

#include "base/ensure.hpp"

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

double rounded(double figure) {
  return std::stod(fmt::format("{:.3g}", figure));
}

Seconds median_cpu_time(std::chrono::seconds duration, const std::function<void()>& round) {
  std::vector<double> samples;
  const auto end = std::chrono::steady_clock::now() + duration;
  while (std::chrono::steady_clock::now() < end) {
    const Seconds before = cpu_time(getpid());
    round();
    samples.push_back((cpu_time(getpid()) - before).count());
  }
  return Seconds(median_of(std::move(samples)));
}

double median_of(std::vector<double> samples) {
  std::ranges::sort(samples);
  return samples.at(samples.size() / 2);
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
  ensure(sched_setaffinity(0, sizeof only, &only) == 0, "a thread may keep to one of its cores");
}

}  // namespace passerby::bench
