#pragma once

#include "runtime/debugging/debugger.hpp"
#include "runtime/inspection/onlooker.hpp"

namespace passerby::runtime::debugging {

/// Follows the scripts of one thread, and tells the debugger of each moment and of what is hit there.
class Probe : public Onlooker {
 public:
  explicit Probe(std::shared_ptr<Debugger> debugger) : debugger_(std::move(debugger)) {}

  void turn_to(sim::Zone& zone) override;
  void after_tick(const sim::TickInput& input, const sim::TickOutput& output) override;
  void at_end(std::span<sim::Zone* const> zones) override;

  void on_start(const script::Fiber& fiber, const script::Subject& subject) override;
  void on_step(script::Address address, std::int64_t spent) override;
  void on_fault(const std::string& message) override { fault_ = message; }
  void on_stop(script::Stop stop, std::int64_t spent) override;

 private:
  using Hit = Debugger::Hit;

  /// What has changed since the last moment. Within a run, the last statement is to blame.
  std::optional<Hit> look_at_watches(const Standstill::Thread& from);
  std::optional<Hit> look_at_line(const Outline::Statement& statement);
  void note_writes(script::Address address);
  void pass_between_runs(Debugger::Lock& lock);

  std::shared_ptr<Debugger> debugger_;
  sim::Zone* zone_ = nullptr;

  // Of the present run.
  Standstill::Thread running_{};
  const Outline* outline_ = nullptr;
  /// Where the last one began. Nothing before the first.
  std::optional<script::Address> statement_;
  /// It has begun by going on with the statement that it waited in.
  bool is_resuming_ = false;
  bool has_watches_ = false;
  std::optional<Hit> write_;
  std::string fault_;
};

}  // namespace passerby::runtime::debugging
