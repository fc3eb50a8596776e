#pragma once

#include <array>
#include <cstdint>

namespace passerby::sim {

/// The parts of a tick.
enum class Phase : std::uint8_t { timers, input, scripts, movement, projectiles, senses, commit, interest };

inline constexpr std::array phase_names{"timers",      "input",  "scripts", "movement",
                                        "projectiles", "senses", "commit",  "interest"};

/// Lets the outside time a tick, since a zone has no clock.
class Stopwatch {
 public:
  virtual ~Stopwatch() = default;

  /// All since the last lap belongs to this phase. A phase may have several laps in a tick.
  virtual void lap(Phase phase) = 0;
};

}  // namespace passerby::sim
