#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "sim/log_line.hpp"

namespace passerby::runtime {

/// Writes to stderr on a thread of its own. When that cannot keep up, the oldest lines are dropped,
/// so nobody waits for it. Control characters are escaped. Any thread may use it.
class Log {
 public:
  explicit Log(const std::string& level);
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

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace passerby::runtime
