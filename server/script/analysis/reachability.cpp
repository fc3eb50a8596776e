#include "script/analysis/checks.hpp"

namespace passerby::script {
namespace {

/// Whether going round from `first` to the jump at `last` changes nothing, and so never ends once begun.
bool only_tests(const Program& program, Address first, Address last) {
  constexpr Address longest = 16;
  return last - first < longest && std::all_of(
                                       &program.code[first], &program.code[last] + 1,
                                       [](const Instruction& step) {
                                         return step.op == Op::compare || step.op == Op::branch ||
                                                step.op == Op::branch_on || step.op == Op::jump ||
                                                step.op == Op::get_shared || step.op == Op::get_property ||
                                                step.op == Op::get_field;
                                       });
}

bool needs_player(const Flow& flow, Address address) {
  const Instruction& step = flow.program.code[address];
  const auto is_carried = [&](Operand variable) {
    return flow.set.scopes()[flow.program.shared_variables[variable.index].scope].needs_player;
  };
  switch (step.op) {
    case Op::get_property: return step.b == player_register;
    case Op::set_property: return step.a == player_register;
    case Op::get_shared: return is_carried(step.b);
    case Op::set_shared: return is_carried(step.a);
    case Op::builtin: break;
    default: return false;
  }
  const Descriptor& descriptor = *flow.builtin_at(address);
  for (std::size_t index = 0; index < step.b.index; ++index) {
    if (flow.program.arguments[step.a.index + index] == player_register &&
        descriptor.parameter_at(index).type)
      return true;
  }
  return descriptor.needs_player;
}

}  // namespace

std::vector<Address> entries_of(const Program& program) {
  std::vector<Address> entries;
  if (program.main) entries.push_back(*program.main);
  for (const Handler& handler : program.handlers) entries.push_back(handler.entry);
  return entries;
}

void warn_of_unreachable_code(const Flow& flow, Diagnostics& diagnostics) {
  const Program& program = flow.program;
  const Flow::Set reached = flow.reached_from(entries_of(program));
  bool after_reached = true;
  for (Address address = 0; address < flow.size() && program.sites[address].file == 0; ++address) {
    if (program.code[address].cost == 0) continue;
    if (std::exchange(after_reached, reached[address]) && !reached[address])
      diagnostics.warning(program.locate(address),
                          "unreachable code: nothing jumps here, calls this or runs into it");
  }
}

void warn_of_endless_loops(const Flow& flow, Diagnostics& diagnostics) {
  const Program& program = flow.program;
  const Flow::Set reached = flow.reached_from(entries_of(program));
  const Flow::Set escapes = flow.leading_to(
      [&](Address address) { return flow.may_wait(address) || flow.successors(address).empty(); },
      Flow::Calls::stepped_over);
  for (Address address = 0; address < flow.size(); ++address) {
    const Instruction& step = program.code[address];
    if (!reached[address] || step.cost == 0 || step.target > address) continue;
    if (!escapes[address] || (step.op != Op::call && only_tests(program, step.target, address))) {
      diagnostics.warning(program.locate(address),
                          "this loop never waits, and nothing in it can end it; put a 'wait' in it");
    }
  }
}

void check_player_uses(const Flow& flow, std::vector<Address> entries_with_player, Diagnostics& diagnostics) {
  const Program& program = flow.program;
  const Flow::Set finds_player = flow.leading_to(
      [&](Address address) {
        return flow.builtin_at(address) != nullptr && flow.builtin_at(address)->finds_player;
      },
      Flow::Calls::entered);
  for (Address address = 0; address < flow.size(); ++address) {
    const Instruction& step = program.code[address];
    const bool finds = step.op == Op::call ? finds_player[step.a.index]
                                           : step.op == Op::builtin && flow.builtin_at(address)->finds_player;
    if (finds) entries_with_player.push_back(address);
  }
  const Flow::Set reached = flow.reached_from(entries_of(program));
  const Flow::Set with_player = flow.reached_from(std::move(entries_with_player));
  for (Address address = 0; address < flow.size(); ++address) {
    if (!reached[address] || with_player[address] || !needs_player(flow, address)) continue;
    Diagnostic error{program.locate(address),
                     "this needs a player, and no fiber that gets here has one; use an event such as 'talk', "
                     "'attach' one, or name the script as an item's or as player_script"};
    if (program.sites[address].file != 0) error.notes.push_back("as included by " + program.files[0].path());
    diagnostics.add(std::move(error));
  }
}

}  // namespace passerby::script
