#pragma once

#include <map>
#include <vector>

#include "script/vm/tracer.hpp"

namespace passerby::script {

/// Notes which instructions have run.
class Coverage : public Tracer {
 public:
  /// By address. Null if the program never ran.
  [[nodiscard]] const std::vector<bool>* of(const Program& program) const {
    const auto found = reached_.find(&program);
    return found == reached_.end() ? nullptr : &found->second;
  }

  void on_start(const Fiber& fiber, const Subject& /*subject*/) override {
    const Program& program = fiber.image->program();
    running_ = &reached_.try_emplace(&program, program.code.size()).first->second;
  }
  void on_step(Address address, std::int64_t /*spent*/) override { (*running_)[address] = true; }
  void on_stop(Stop /*stop*/, std::int64_t /*spent*/) override {}

 private:
  std::map<const Program*, std::vector<bool>> reached_;
  std::vector<bool>* running_ = nullptr;
};

}  // namespace passerby::script
