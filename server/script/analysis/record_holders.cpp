#include "script/analysis/record_holders.hpp"

#include <algorithm>

#include "script/program.hpp"

namespace passerby::script {
namespace {

bool has_a_record(const Literal& literal) {
  return literal.fields() != nullptr ||
         (literal.elements() != nullptr && std::ranges::any_of(*literal.elements(), has_a_record));
}

}  // namespace

RecordHolders::RecordHolders(const Program& program, const InstructionSet& set,
                             std::span<const Handler> handlers)
    : program_(program), set_(set) {
  add_starting_values(handlers);
  for (const Instruction& step : program.code) add_step(step);
  while (!sources_.empty()) {
    const Node node = sources_.back();
    sources_.pop_back();
    if (!holders_.insert(node).second) continue;
    for (auto [flow, end] = flows_.equal_range(node); flow != end; ++flow) sources_.push_back(flow->second);
  }
}

void RecordHolders::add_starting_values(std::span<const Handler> handlers) {
  for (std::size_t index = 0; index < program_.constants.size(); ++index) {
    if (has_a_record(program_.constants[index])) add_source({Bank::constant, index});
  }
  for (std::size_t index = 0; index < program_.fiber_variables.size(); ++index)
    add_flow({Bank::constant, program_.fiber_variables[index].initial}, {Bank::fiber, index});
  for (std::size_t index = 0; index < program_.self_variables.size(); ++index)
    add_flow({Bank::constant, program_.self_variables[index].initial}, {Bank::self, index});
  for (const ScriptParameter& parameter : program_.parameters) {
    const Literal& initial = program_.constants[program_.self_variables[parameter.slot].initial];
    if (!parameter.has_default || initial.type() == Type::list) add_source({Bank::self, parameter.slot});
  }
  for (const Handler& handler : handlers) {
    const Event* event = set_.find_event(handler.event);
    if (event != nullptr && !event->gives_records) continue;
    for (const std::vector<std::uint32_t>& receiver : handler.receivers)
      add_source({Bank::fiber, receiver.front()});
  }
  // A routine that nothing calls yet may be given anything.
  std::set<std::size_t> called;
  for (const Instruction& step : program_.code) {
    if (step.op == Op::call) called.insert(step.detail);
  }
  for (std::size_t index = 0; index < program_.routines.size(); ++index) {
    if (called.contains(index)) continue;
    for (const std::uint32_t variable : program_.routines[index].variables)
      add_source({Bank::fiber, variable});
  }
}

void RecordHolders::add_step(const Instruction& step) {
  const auto argument = [&](std::size_t index) { return program_.arguments[step.b.index + index]; };
  // Each statement's first fetch fills the first free one.
  if (step.cost == 0 && step.a == Operand{Bank::scratch, reserved_scratch} && step.op != Op::set_field)
    ++statement_;
  switch (step.op) {
    case Op::move:
    case Op::store_self: return add_flow(step.b, step.a);
    case Op::make_record:
    case Op::get_shared: return add_source(step.a);
    case Op::get_property: return add_property(step.detail, step.a);
    case Op::get_field:
      if (step.property_at_end()) add_property(*step.property_at_end(), step.a);
      return add_flow(argument(0), step.a);
    case Op::make_list:
      for (std::size_t index = 0; index < step.detail; ++index) add_flow(argument(index), step.a);
      return;
    case Op::call: {
      const Routine& routine = program_.routines[step.detail];
      for (std::size_t index = 0; index < std::min(routine.parameters, routine.variables.size()); ++index)
        add_flow(argument(index), {Bank::fiber, routine.variables[index]});
      return;
    }
    case Op::builtin: return add_builtin(step);
    default: return;
  }
}

void RecordHolders::add_property(std::uint16_t property, Operand target) {
  if (property < set_.properties().size() && set_.properties()[property].gives_records) add_source(target);
}

void RecordHolders::add_builtin(const Instruction& step) {
  const Descriptor& descriptor = set_.instructions()[step.detail];
  const auto operands = std::span(program_.arguments).subspan(step.a.index, step.b.index);
  for (std::size_t to = 0; to < operands.size(); ++to) {
    const Parameter::Role role = descriptor.parameter_at(to).role;
    if (role != Parameter::Role::output && role != Parameter::Role::update) continue;
    if (descriptor.gives_records) add_source(operands[to]);
    for (const Operand from : operands) add_flow(from, operands[to]);
  }
}

void RecordHolders::add_flow(Operand from, Operand to) {
  flows_.emplace(node_of(from), node_of(to));
}

}  // namespace passerby::script
