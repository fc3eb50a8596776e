#pragma once

#include "base/ids.hpp"
#include "script/value.hpp"
#include "script/vm/fiber.hpp"
#include "script/vm/stop.hpp"

namespace passerby::script {

/// Whom a fiber runs for.
struct Subject {
  ObjectId self = ObjectId::none;
  Value* self_variables = nullptr;
  ObjectId player = ObjectId::none;
};

/// Watches a machine run, and changes nothing. `spent` is what the run has cost so far, in instructions.
class Tracer {
 public:
  virtual ~Tracer() = default;

  virtual void on_start(const Fiber& fiber, const Subject& subject) = 0;
  /// Before the instruction.
  virtual void on_step(Address address, std::int64_t spent) = 0;
  virtual void on_fault(const std::string& /*message*/) {}
  /// Before the run is committed or undone.
  virtual void on_stop(Stop stop, std::int64_t spent) = 0;
};

}  // namespace passerby::script
