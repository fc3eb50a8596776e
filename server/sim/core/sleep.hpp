#pragma once

#include "sim/core/commits/committer.hpp"
#include "sim/core/hooks.hpp"
#include "sim/core/objects/population.hpp"

namespace passerby::sim {

/// Works out for how long a zone with no players can go without a tick.
///
/// While it **sleeps**, its time runs on and its idling fibers stand still. It wakes for any input, and for
/// the first tick in which anything else is due, so that all which could be noticed happens when it would
/// have.
class Sleep {
 public:
  /// A sleep that nothing bounds is this long, and is followed by another.
  static constexpr Ticks longest{1 << 20};

  Sleep(const ZoneContext& zone, const Hooks& hooks, const Population& population, const Committer& committer)
      : zone_(zone), hooks_(hooks), population_(population), committer_(committer) {}

  /// At the end of a tick: how many of the next ones can be left out.
  [[nodiscard]] Ticks plan(const TickInput& input);
  /// Something has happened that NPCs may react to.
  void stir() { planned_end_ = Tick{}; }
  /// It only ever moves later.
  [[nodiscard]] Tick& awake_until() { return awake_until_; }

  [[nodiscard]] auto state() const { return std::tie(awake_until_, planned_end_); }

 private:
  /// The first tick that must not be left out.
  [[nodiscard]] Tick next_due() const;

  const ZoneContext& zone_;
  const Hooks& hooks_;
  const Population& population_;
  const Committer& committer_;
  Tick awake_until_;
  /// Of the last sleep. Nothing once that tick has come.
  std::optional<Tick> planned_end_ = Tick{};
};

}  // namespace passerby::sim
