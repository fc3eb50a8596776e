#pragma once

#include <map>

#include "runtime/inspection/onlooker.hpp"
#include "script/vm/fiber.hpp"

namespace passerby::tools {

/// Adds up what each statement weighs, under each chain of calls that led to it.
class FlameGraph : public runtime::Onlooker {
 public:
  /// As folded stacks: a line for each, with its frames between semicolons and then its weight.
  [[nodiscard]] std::string folded() const;

  void turn_to(sim::Zone& zone) override { zone_ = &zone; }
  void on_start(const script::Fiber& fiber, const script::Subject& subject) override;
  void on_step(script::Address address, std::int64_t spent) override;
  void on_stop(script::Stop stop, std::int64_t spent) override;

 private:
  /// By the calls, innermost first, and then by address.
  using Weights = std::map<std::vector<script::Address>, std::map<script::Address, std::int64_t>>;

  std::map<std::pair<std::string, std::shared_ptr<const script::Program>>, Weights> by_map_and_program_;
  sim::Zone* zone_ = nullptr;

  const script::Fiber* fiber_ = nullptr;
  Weights* weights_ = nullptr;
  std::size_t depth_ = 0;
  Weights::mapped_type* within_calls_ = nullptr;
  std::int64_t* statement_ = nullptr;
  std::int64_t spent_before_ = 0;
};

}  // namespace passerby::tools
