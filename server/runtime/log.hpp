#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/log_line.hpp"

namespace passerby::runtime {

/// Writes to stderr on a thread of its own. When that cannot keep up, the oldest lines are dropped,
/// so nobody waits for it. Control characters are escaped. Any thread may use it.
class Log {
 public:
  struct Fault {
    std::chrono::system_clock::time_point time;
    std::string text;
  };

  /// As the settings `log_level` and `log_format` name them.
  Log(const std::string& level, const std::string& format);
  ~Log();

  void debug(std::string_view text);
  void info(std::string_view text);
  void warning(std::string_view text);
  void error(std::string_view text);

  /// A `Diagnostic::in_full`, which has several lines and no time.
  void fault(std::string_view text);

  /// Has each fault passed on too, on the thread that logs it. It must be set before any can be.
  void copy_faults_to(std::function<void(std::string_view)> listener);

  /// A line from the zone or the realm that is named `source`.
  void relay(std::string_view source, const sim::LogLine& line);

  /// Waits until all lines so far are written, but no longer than this.
  void flush(std::chrono::milliseconds patience);

  /// The last few, newest first.
  [[nodiscard]] std::vector<Fault> recent_faults() const;
  [[nodiscard]] std::int64_t fault_count() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace passerby::runtime
