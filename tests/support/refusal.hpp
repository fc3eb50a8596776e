#pragma once

#include <functional>
#include <string>

#include "base/refusal.hpp"

namespace passerby::test {

/// The code of the `Refusal` that it throws, or "none".
inline std::string refusal_of(const std::function<void()>& attempt) {
  try {
    attempt();
  } catch (const Refusal& refused) {
    return refused.code();
  }
  return "none";
}

}  // namespace passerby::test
