#pragma once

#include <atomic>
#include <mutex>
#include <set>
#include <string>

#include "runtime/log.hpp"

namespace passerby::runtime {

/// Whether something that is tried again and again is failing. The log is told each cause once, and when it
/// is over. Any thread may use it.
class Outage {
 public:
  /// Both texts are for the log, and the cause follows the first.
  Outage(Log& log, const char* on_failure, const char* on_recovery)
      : log_(log), on_failure_(on_failure), on_recovery_(on_recovery) {}

  void note(const std::string& cause);
  void end();
  [[nodiscard]] bool is_on() const { return is_on_; }

 private:
  Log& log_;
  const char* on_failure_;
  const char* on_recovery_;
  std::atomic<bool> is_on_ = false;
  std::mutex mutex_;
  std::set<std::string> causes_;
};

}  // namespace passerby::runtime
