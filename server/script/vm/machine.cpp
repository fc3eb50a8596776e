#include "script/vm/machine.hpp"

#include "script/fault.hpp"
#include "script/limits.hpp"
#include "script/vm/arithmetic.hpp"
#include "script/vm/quick_run.hpp"

namespace passerby::script {
namespace {

// What the machine's own steps weigh beyond 1. A step that a `QuickRun` could take must weigh nothing more,
// or a tracer would change what a zone computes.
constexpr std::size_t call_weight = 8;
constexpr std::size_t store_weight = 3;
constexpr std::size_t compare_weight = 4;
constexpr std::size_t property_weight = 4;
constexpr std::size_t shared_weight = 4;
/// For each key of a path.
constexpr std::size_t field_weight = 12;
/// For making a string or a list, and for each of its parts.
constexpr std::size_t value_weight = 4;
constexpr std::size_t part_weight = 3;

ObjectId owner_of_property(Operand operand, const Registers& registers) {
  const ObjectId owner = registers[operand].object();
  if (owner == ObjectId::none && operand == player_register) throw Fault("this fiber has no player");
  return owner;
}

/// Swaps a routine's variables with those that its frame holds.
void exchange_variables(Fiber& fiber, const Routine& routine) {
  Value* saved = fiber.frame->saved.begin();
  for (const std::uint32_t variable : routine.variables) std::swap(*saved++, fiber.variables[variable]);
}

}  // namespace

Stop Machine::run(Fiber& fiber, const Subject& subject) {
  program_ = &fiber.image->program();
  if (scratch_.size() < program_->scratch_registers) scratch_.resize(program_->scratch_registers);
  const Registers registers(fiber.variables.begin(), fiber.image->constants(), scratch_.data(),
                            subject.self_variables);
  registers[self_register] = Value(subject.self);
  registers[player_register] = Value(subject.player);
  host_.refill_budget();

  Stop stop = Stop::faulted;
  try {
    if (tracer_ == nullptr) {
      stop = execute<false>(fiber, registers);
    } else {
      tracer_->on_start(fiber, subject);
      stop = execute<true>(fiber, registers);
    }
  } catch (const Fault& fault) {
    fiber.next = current_;
    fault_ = fault.what();
    if (tracer_ != nullptr) tracer_->on_fault(fault_);
  }
  if (tracer_ != nullptr) tracer_->on_stop(stop, host_.budget_spent());
  if (stop == Stop::faulted || stop == Stop::aborted) {
    host_.journal().undo();
  } else {
    host_.journal().commit();
  }
  for (std::uint32_t index = reserved_scratch; index < program_->scratch_registers; ++index)
    scratch_[index] = {};
  return stop;
}

template <bool IsTraced>
Stop Machine::execute(Fiber& fiber, const Registers& registers) {
  const Instruction* const code = program_->code.data();
  const QuickCode& quick = program_->quick;
  while (true) {
    if (!IsTraced && quick.steps[fiber.next].op != QuickOp::none)
      host_.set_budget_left(QuickRun::run(quick, fiber, host_.budget_left()));
    current_ = fiber.next++;
    const Instruction& step = code[current_];
    if (IsTraced) tracer_->on_step(current_, host_.budget_spent());
    host_.count(step.cost);
    switch (step.op) {
      case Op::move:
        if (registers[step.b].type() >= Type::text) host_.weigh(1);
        registers[step.a] = registers[step.b];
        break;
      case Op::add: arithmetic::add(registers[step.a].integer(), registers[step.b].integer()); break;
      case Op::sub: arithmetic::subtract(registers[step.a].integer(), registers[step.b].integer()); break;
      case Op::mul: arithmetic::multiply(registers[step.a].integer(), registers[step.b].integer()); break;
      case Op::div: arithmetic::divide(registers[step.a].integer(), registers[step.b].integer()); break;
      case Op::mod: arithmetic::remainder(registers[step.a].integer(), registers[step.b].integer()); break;
      case Op::compare: compare(fiber, registers[step.a], registers[step.b]); break;
      case Op::branch_on: compare(fiber, registers[step.a], registers[step.b]); [[fallthrough]];
      case Op::branch:
        if (arithmetic::satisfies(fiber.comparison, step.detail)) fiber.next = step.target;
        break;
      case Op::jump: fiber.next = step.target; break;
      case Op::call: call(fiber, step, registers); break;
      case Op::leave:
        if (const std::optional<Stop> stop = leave(fiber, step.detail != 0)) return *stop;
        break;
      case Op::abort: return Stop::aborted;
      case Op::format: registers[step.a] = format(step, registers); break;
      case Op::make_list: registers[step.a] = Value(make_list(step, registers)); break;
      case Op::make_record: registers[step.a] = Value(Record{make_list(step, registers)}); break;
      case Op::get_field: get_field(step, registers); break;
      case Op::set_field: set_field(step, registers); break;
      case Op::store_self:
        host_.weigh(store_weight);
        host_.journal().assign(registers[step.a], registers[step.b]);
        break;
      case Op::get_property:
        registers[step.a] = get_property(owner_of_property(step.b, registers), step.detail);
        break;
      case Op::set_property:
        set_property(owner_of_property(step.a, registers), step.detail, registers[step.b]);
        break;
      case Op::get_shared:
      case Op::set_shared:
      case Op::add_shared: access_shared(step, registers); break;
      case Op::builtin:
        if (const std::optional<Stop> stop = builtin(fiber, step, registers)) return *stop;
        break;
    }
  }
}

inline void Machine::compare(Fiber& fiber, const Value& a, const Value& b) {
  if (a.type() >= Type::text) {
    host_.charge_for(a);
    host_.weigh(compare_weight + a.bulk().elements / 2);
  }
  fiber.comparison = arithmetic::compare(a, b);
}

void Machine::call(Fiber& fiber, const Instruction& step, const Registers& registers) {
  if (fiber.depth == limits::call_depth)
    throw Fault("calls are nested more than {} deep", limits::call_depth);
  const Routine& routine = program_->routines[step.detail];
  host_.take_on(call_weight);
  host_.charge(routine.variables.size() / 4);
  auto values = memory::Array<Value>::make(host_.arena(), routine.variables.size());
  void* segment = values ? host_.arena().allocate(sizeof(Frame)) : nullptr;
  if (segment == nullptr) Host::out_of_memory();
  for (std::size_t index = 0; index < values->size(); ++index) {
    (*values)[index] =
        registers[index < routine.parameters
                      ? program_->arguments[step.b.index + index]
                      : Operand{Bank::constant, program_->fiber_variables[routine.variables[index]].initial}];
  }
  fiber.frame.reset(new (segment) Frame{std::move(fiber.frame), std::move(*values), current_});
  exchange_variables(fiber, routine);
  ++fiber.depth;
  fiber.next = step.a.index;
}

std::optional<Stop> Machine::leave(Fiber& fiber, bool failed) const {
  if (fiber.depth == 0) return failed ? Stop::failure : Stop::success;
  const Address caller = fiber.frame->call;
  exchange_variables(fiber, program_->routines[program_->code[caller].detail]);
  fiber.frame = std::move(fiber.frame->outer);
  --fiber.depth;
  const Address on_failure = program_->code[caller].target;
  fiber.next = failed && on_failure != no_address ? on_failure : caller + 1;
  return std::nullopt;
}

[[gnu::always_inline]] inline std::optional<Stop> Machine::builtin(Fiber& fiber, const Instruction& step,
                                                                   const Registers& registers) {
  const Descriptor& descriptor = set_.instructions()[step.detail];
  Call call(*program_, current_, registers, std::exchange(fiber.resuming, false));
  host_.take_on(descriptor.weight.base + call.size());
  if (descriptor.weight.by_size) weigh_operands(descriptor, step, registers);
  host_.receiver = descriptor.receiver;
  const Outcome outcome = descriptor.function(host_, call);
  switch (outcome.kind) {
    case Outcome::Kind::next: break;
    case Outcome::Kind::jump: fiber.next = outcome.target; break;
    case Outcome::Kind::fail:
      if (step.target == no_address) {
        throw Fault("'{}' failed, and no 'iffail' follows it: {}", descriptor.name, outcome.reason);
      }
      fiber.next = step.target;
      break;
    case Outcome::Kind::await:
      fiber.next = current_;
      fiber.resuming = true;
      return Stop::waiting;
    case Outcome::Kind::retry: fiber.next = program_->start_of_statement(current_); return Stop::waiting;
    case Outcome::Kind::wait: return Stop::waiting;
    case Outcome::Kind::abort: return Stop::aborted;
  }
  return std::nullopt;
}

void Machine::weigh_operands(const Descriptor& descriptor, const Instruction& step,
                             const Registers& registers) {
  for (std::size_t index = 0; index < step.b.index; ++index) {
    const Operand operand = program_->arguments[step.a.index + index];
    if (operand.bank < Bank::shared && registers[operand].type() >= Type::text &&
        descriptor.parameter_at(index).role != Parameter::Role::output)
      host_.weigh(registers[operand]);
  }
}

inline Value Machine::get_property(ObjectId owner, std::uint16_t property) {
  host_.take_on(property_weight);
  const Field* field = set_.field_at(property, *program_);
  host_.receiver = field == nullptr ? set_.properties()[property].receiver : set_.field_access().receiver;
  return field == nullptr ? set_.properties()[property].get(host_, owner)
                          : set_.field_access().get(host_, owner, *field);
}

void Machine::set_property(ObjectId owner, std::uint16_t property, const Value& value) {
  host_.take_on(property_weight);
  if (const Field* field = set_.field_at(property, *program_)) {
    host_.receiver = set_.field_access().receiver;
    set_.field_access().set(host_, owner, *field, value);
  } else {
    host_.receiver = set_.properties()[property].receiver;
    set_.properties()[property].set(host_, owner, value);
  }
}

void Machine::get_field(const Instruction& step, const Registers& registers) {
  const Operand* arguments = &program_->arguments[step.b.index];
  const std::span<const Value> path = registers[arguments[1]].list().elements();
  const Value& holder = follow(registers[arguments[0]], path.first(path.size() - 1));
  const bool is_property = holder.type() != Type::record && step.property_at_end();
  host_.weigh(field_weight * (path.size() - (is_property ? 1 : 0)));
  registers[step.a] =
      is_property ? get_property(holder.object(), *step.property_at_end()) : follow(holder, path.last(1));
}

void Machine::set_field(const Instruction& step, const Registers& registers) {
  const Operand* arguments = &program_->arguments[step.b.index];
  const std::span<const Value> path = registers[arguments[1]].list().elements();
  Value& root = registers[step.a];
  const Value& holder = follow(root, path.first(path.size() - 1));
  if (holder.type() != Type::record && step.property_at_end())
    return set_property(holder.object(), *step.property_at_end(), registers[arguments[0]]);
  host_.take_on(2 * field_weight * path.size());
  if (step.a.bank == Bank::self) host_.journal().assign(root, root);
  put_at(host_, root, path, registers[arguments[0]]);
}

void Machine::access_shared(const Instruction& step, const Registers& registers) {
  const SharedVariable& variable =
      program_->shared_variables[(step.op == Op::get_shared ? step.b : step.a).index];
  const Scope& scope = set_.scopes()[variable.scope];
  host_.take_on(shared_weight);
  host_.receiver = scope.receiver;
  if (step.op == Op::get_shared) {
    registers[step.a] = scope.get(host_, variable);
  } else if (step.op == Op::set_shared) {
    scope.set(host_, variable, registers[step.b]);
  } else {
    std::int64_t amount = registers[step.b].integer();
    if (step.detail != 0) arithmetic::multiply(amount, -1);
    scope.add(host_, variable, amount);
  }
}

List Machine::make_list(const Instruction& step, const Registers& registers) {
  host_.take_on(value_weight + part_weight * step.detail);
  List list = host_.make_list(step.detail);
  for (const Operand element : std::span(program_->arguments).subspan(step.b.index, step.detail))
    list.push(registers[element]);
  return list;
}

Value Machine::format(const Instruction& step, const Registers& registers) {
  host_.take_on(value_weight + part_weight * step.detail);
  formatted_.clear();
  const Phrasing& phrasing = program_->phrasings[program_->arguments[step.b.index + step.detail].index];
  gloss_.begin(phrasing.key);
  for (std::size_t index = 0; index < step.detail && formatted_.size() <= limits::text_bytes; ++index) {
    const Value& piece = registers[program_->arguments[step.b.index + index]];
    if (piece.type() >= Type::list) {
      host_.charge_for(piece);
      host_.weigh(piece);
    }
    phrasing.placeholders[index] ? piece.append_to(formatted_, gloss_) : piece.append_to(formatted_);
  }
  return Value(host_.make_text({formatted_, gloss_.finish()}));
}

}  // namespace passerby::script
