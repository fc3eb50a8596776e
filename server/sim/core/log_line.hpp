#pragma once

#include <cstdint>
#include <string>

namespace passerby::sim {

struct LogLine {
  enum class Kind : std::uint8_t {
    /// From a script's `print`.
    print,
    /// A script's fault, as `Diagnostic::in_full` gives it, or a count of its repeats.
    fault,
    warning,
  };

  Kind kind = Kind::print;
  std::string text;
};

}  // namespace passerby::sim
