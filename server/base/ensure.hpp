#pragma once

#include <source_location>

namespace passerby {

[[noreturn]] void invariant_broken(const char* invariant, std::source_location where);

/// Stops the process when one of our own invariants fails, in every build. Never for bad input.
inline void ensure(bool holds, const char* invariant,
                   std::source_location where = std::source_location::current()) {
  if (!holds) [[unlikely]] {
    invariant_broken(invariant, where);
  }
}

}  // namespace passerby
