#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/ticks.hpp"
#include "script/vm/tracer.hpp"

namespace passerby::runtime {

struct Profile {
  struct Line {
    std::string name;
    std::string source;
    /// In the instructions that a tick's budget counts.
    std::int64_t cost = 0;
    std::int64_t statements_run = 0;
  };

  Ticks measured;
  std::int64_t total_cost = 0;
  /// The costliest, in order.
  std::vector<Line> lines;
};

/// Adds up what each line of a zone's scripts costs. That slows them, so it runs only while somebody asks.
class Profiler : public script::Tracer {
 public:
  explicit Profiler(TickRate rate) : rate_(rate) {}

  /// Of the last whole period, or else of the time since it was first asked for.
  [[nodiscard]] Profile report();
  /// Whether it wants to watch this tick.
  bool begin_tick();

  void on_start(const script::Fiber& fiber, const script::Subject& subject) override;
  void on_step(script::Address address, std::int64_t spent) override;
  void on_stop(script::Stop stop, std::int64_t spent) override;

 private:
  struct Tally {
    std::int64_t cost = 0;
    std::int64_t times = 0;
  };

  [[nodiscard]] Profile sum_up() const;

  TickRate rate_;
  Ticks wanted_;
  Ticks measured_;
  /// By address.
  std::map<std::shared_ptr<const script::Program>, std::vector<Tally>> tallies_;
  std::optional<Profile> last_period_;
  std::vector<Tally>* running_ = nullptr;
  Tally* current_ = nullptr;
  std::int64_t spent_before_ = 0;
};

}  // namespace passerby::runtime
