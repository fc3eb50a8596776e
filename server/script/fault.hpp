#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

namespace passerby::script {

/// Thrown by an instruction that cannot go on. The machine adds the place, and undoes the run.
class Fault : public std::runtime_error {
 public:
  template <class... Arguments>
  explicit Fault(fmt::format_string<Arguments...> format, Arguments&&... arguments)
      : std::runtime_error(fmt::format(format, std::forward<Arguments>(arguments)...)) {}
};

}  // namespace passerby::script
