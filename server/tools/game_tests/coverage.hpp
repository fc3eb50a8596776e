#pragma once

#include <map>
#include <vector>

#include "runtime/inspection/onlooker.hpp"
#include "script/vm/fiber.hpp"

namespace passerby::tools {

/// Notes which instructions have run.
class Coverage : public runtime::Onlooker {
 public:
  /// By address. Null if the program never ran.
  [[nodiscard]] const std::vector<bool>* of(const script::Program& program) const {
    const auto found = reached_.find(&program);
    return found == reached_.end() ? nullptr : &found->second;
  }

  void turn_to(sim::Zone& /*zone*/) override {}
  void on_start(const script::Fiber& fiber, const script::Subject& /*subject*/) override {
    const script::Program& program = fiber.image->program();
    running_ = &reached_.try_emplace(&program, program.code.size()).first->second;
  }
  void on_step(script::Address address, std::int64_t /*spent*/) override { (*running_)[address] = true; }
  void on_stop(script::Stop /*stop*/, std::int64_t /*spent*/) override {}

 private:
  std::map<const script::Program*, std::vector<bool>> reached_;
  std::vector<bool>* running_ = nullptr;
};

}  // namespace passerby::tools
