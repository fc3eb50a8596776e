#include "script/disassembler.hpp"

#include <fmt/core.h>

#include <span>

#include "base/unicode.hpp"

namespace passerby::script {
namespace {

class Disassembler {
 public:
  Disassembler(const Program& program, const InstructionSet& set) : program_(program), set_(set) {}

  [[nodiscard]] std::string listing() const {
    std::string out;
    for (const auto* variables : {&program_.fiber_variables, &program_.self_variables}) {
      for (const Variable& variable : *variables) {
        out += fmt::format(".var {}, {}\n", variable.name, constant(variable.initial));
      }
    }
    if (program_.main) out += fmt::format(".main @{}\n", *program_.main);
    for (const Handler& handler : program_.handlers) {
      out += fmt::format(".on {}, @{}\n", handler.event, handler.entry);
    }
    for (Address address = 0; address < program_.code.size(); ++address) {
      const Position position = program_.locate(address).position;
      const std::uint32_t file = program_.sites[address].file;
      if (address > 0 && file != program_.sites[address - 1].file)
        out += fmt::format("// {}\n", program_.files[file].path());
      out += fmt::format("{:>5}  {:<8} {}{}\n", address, fmt::format("{}:{}", position.line, position.column),
                         program_.forks.contains(address) ? "fork, " : "", line(program_.code[address]));
    }
    return out;
  }

 private:
  [[nodiscard]] std::string_view property_of(const Instruction& step) const {
    const Field* field = set_.field_at(step.detail, program_);
    return field == nullptr ? set_.properties()[step.detail].name : field->name;
  }

  [[nodiscard]] std::string path_of(const Instruction& step) const {
    std::string path;
    for (const Literal& key : *program_.constants[program_.arguments[step.b.index + 1].index].elements())
      path += '.' + *key.text();
    return path;
  }

  [[nodiscard]] std::string constant(std::uint32_t index) const {
    return unicode::printable(program_.constants[index].spelling());
  }

  [[nodiscard]] std::string show(Operand operand) const {
    const std::uint32_t index = operand.index;
    if (operand == self_register) return "self";
    if (operand == player_register) return "player";
    switch (operand.bank) {
      case Bank::fiber: return program_.fiber_variables[index].name;
      case Bank::self: return program_.self_variables[index].name;
      case Bank::shared: {
        const SharedVariable& variable = program_.shared_variables[index];
        return fmt::format("{}.{}", set_.scopes()[variable.scope].name, variable.name);
      }
      case Bank::constant: return constant(index);
      case Bank::scratch: return fmt::format("%{}", index - reserved_scratch);
      case Bank::code: return fmt::format("@{}", index);
      case Bank::none: break;
    }
    return {};
  }

  [[nodiscard]] std::string arguments(std::size_t first, std::size_t count) const {
    std::string out;
    for (const Operand operand : std::span(program_.arguments).subspan(first, count)) {
      out += (out.empty() ? " " : ", ") + show(operand);
    }
    return out;
  }

  /// The name of one of the machine's own instructions.
  [[nodiscard]] std::string_view word(Op op, std::uint16_t detail) const {
    return std::ranges::find_if(set_.instructions(),
                                [&](const Descriptor& descriptor) {
                                  return descriptor.op == op && descriptor.detail == detail;
                                })
        ->name;
  }

  [[nodiscard]] std::string line(const Instruction& step) const {
    const std::string on_failure = step.target == no_address ? "" : fmt::format(" iffail @{}", step.target);
    switch (step.op) {
      case Op::branch: return fmt::format("{} @{}", word(Op::branch_on, step.detail), step.target);
      case Op::branch_on:
        return fmt::format("{} {}, {}, @{}", word(step.op, step.detail), show(step.a), show(step.b),
                           step.target);
      case Op::jump: return fmt::format("jump @{}", step.target);
      case Op::call:
        return "call " + show(step.a) + arguments(step.b.index, program_.routines[step.detail].parameters) +
               on_failure;
      case Op::leave: return step.detail == 0 ? "return success" : "return failure";
      case Op::abort: return "abort";
      case Op::format: return fmt::format("format {},{}", show(step.a), arguments(step.b.index, step.detail));
      case Op::make_list:
        return fmt::format("list {},{}", show(step.a), arguments(step.b.index, step.detail));
      case Op::make_record:
        return fmt::format("record {},{}", show(step.a), arguments(step.b.index, step.detail));
      case Op::get_field:
        return fmt::format("load {}, {}{}", show(step.a), show(program_.arguments[step.b.index]),
                           path_of(step));
      case Op::set_field:
        return fmt::format("store {}{}, {}", show(step.a), path_of(step),
                           show(program_.arguments[step.b.index]));
      case Op::get_shared: return fmt::format("load {}, {}", show(step.a), show(step.b));
      case Op::add_shared:
        return fmt::format("{} {}, {}", step.detail == 0 ? "add" : "sub", show(step.a), show(step.b));
      case Op::set_shared:
      case Op::store_self: return fmt::format("store {}, {}", show(step.a), show(step.b));
      case Op::get_property:
        return fmt::format("load {}, {}.{}", show(step.a), show(step.b), property_of(step));
      case Op::set_property:
        return fmt::format("store {}.{}, {}", show(step.a), property_of(step), show(step.b));
      case Op::builtin:
        return fmt::format("{}{}{}", set_.instructions()[step.detail].name,
                           arguments(step.a.index, step.b.index), on_failure);
      default: return fmt::format("{} {}, {}", word(step.op, 0), show(step.a), show(step.b));
    }
  }

  const Program& program_;
  const InstructionSet& set_;
};

}  // namespace

std::string disassemble(const Program& program, const InstructionSet& set) {
  return Disassembler(program, set).listing();
}

}  // namespace passerby::script
