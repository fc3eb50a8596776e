#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "script/instruction_set.hpp"
#include "script/vm/call.hpp"
#include "script/vm/fiber.hpp"
#include "script/vm/host.hpp"
#include "script/vm/stop.hpp"
#include "script/vm/tracer.hpp"

namespace passerby::script {

/// The register machine. It runs one fiber at a time, from one wait to the next.
class Machine {
 public:
  Machine(const InstructionSet& set, Host& host) : set_(set), host_(host) {}

  /// One run: its journal is committed, or undone if it faults or aborts.
  Stop run(Fiber& fiber, const Subject& subject);

  /// What the last `Stop::faulted` was about. Its fiber is left at the instruction.
  [[nodiscard]] const std::string& fault() const { return fault_; }

  /// Null for none.
  void set_tracer(Tracer* tracer) { tracer_ = tracer; }

 private:
  /// Without a tracer, it leaves what it can to a `QuickRun`.
  template <bool IsTraced>
  Stop execute(Fiber& fiber, const Registers& registers);
  void compare(Fiber& fiber, const Value& a, const Value& b);
  void call(Fiber& fiber, const Instruction& step, const Registers& registers);
  std::optional<Stop> leave(Fiber& fiber, bool failed) const;
  std::optional<Stop> builtin(Fiber& fiber, const Instruction& step, const Registers& registers);
  void weigh_operands(const Descriptor& descriptor, const Instruction& step, const Registers& registers);
  Value get_property(ObjectId owner, std::uint16_t property);
  void set_property(ObjectId owner, std::uint16_t property, const Value& value);
  void get_field(const Instruction& step, const Registers& registers);
  void set_field(const Instruction& step, const Registers& registers);
  void access_shared(const Instruction& step, const Registers& registers);
  List make_list(const Instruction& step, const Registers& registers);
  Value format(const Instruction& step, const Registers& registers);

  const InstructionSet& set_;
  Host& host_;
  const Program* program_ = nullptr;
  Address current_ = 0;
  std::vector<Value> scratch_;
  std::string formatted_;
  gloss::Writer gloss_;
  std::string fault_;
  Tracer* tracer_ = nullptr;
};

}  // namespace passerby::script
