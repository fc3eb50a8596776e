#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "script/program.hpp"
#include "script/value.hpp"

namespace passerby::script {

/// The values that a running fiber can reach, by `Bank`.
class Registers {
 public:
  Registers(Value* fiber, Value* constants, Value* scratch, Value* self)
      : banks_{fiber, constants, scratch, self} {}

  Value& operator[](Operand operand) const {
    return banks_[static_cast<std::size_t>(operand.bank)][operand.index];
  }

 private:
  std::array<Value*, 4> banks_;
};

/// What a built-in tells the machine to do next.
struct Outcome {
  enum class Kind : std::uint8_t { next, jump, fail, wait, await, retry, abort };

  Kind kind = Kind::next;
  Address target = no_address;
  /// Why it failed. It is shown if no `iffail` follows, which makes the failure a fault.
  const char* reason = nullptr;

  static Outcome next() { return {}; }
  static Outcome jump(Address target) { return {Kind::jump, target}; }
  static Outcome fail(const char* reason) { return {Kind::fail, no_address, reason}; }
  /// Ends the run. When the host wakes the fiber, it goes on with the next instruction.
  static Outcome wait() { return {Kind::wait}; }
  /// Ends the run. When the host wakes the fiber, this built-in is called again, as `resumed`.
  static Outcome await() { return {Kind::await}; }
  /// Ends the run. When the host wakes the fiber, the whole statement starts again.
  static Outcome retry() { return {Kind::retry}; }
  /// As the instruction of that name.
  static Outcome abort() { return {Kind::abort}; }
};

/// The operands of one use of a built-in, in the order of its descriptor's parameters.
class Call {
 public:
  Call(const Program& program, Address address, const Registers& registers, bool resumed)
      : program_(program),
        address_(address),
        registers_(registers),
        operands_(std::span(program.arguments)
                      .subspan(program.code[address].a.index, program.code[address].b.index)),
        resumed_(resumed) {}

  [[nodiscard]] Location location() const { return program_.locate(address_); }

  /// Such as `smith.npc:12`. For included code, the file is named by its path.
  [[nodiscard]] std::string script_and_line() const {
    constexpr std::string_view folder = "scripts/";
    const Location where = location();
    // It is stored, so it must not depend on where the game lies.
    const std::size_t root = where.path.rfind(folder);
    const std::string included =
        root == std::string::npos ? where.path : where.path.substr(root + folder.size());
    return (program_.sites[address_].file == 0 ? program_.name + ".npc" : included) + ":" +
           std::to_string(where.position.line);
  }

  [[nodiscard]] std::size_t size() const { return operands_.size(); }

  /// After `Outcome::await`. Only labels and outputs may be used then.
  [[nodiscard]] bool resumed() const { return resumed_; }

  [[nodiscard]] const Value& value(std::size_t index) const { return registers_[operands_[index]]; }
  [[nodiscard]] std::int64_t integer(std::size_t index) const { return value(index).integer(); }
  [[nodiscard]] const memory::Text& text(std::size_t index) const { return value(index).text(); }
  [[nodiscard]] ObjectId object(std::size_t index) const { return value(index).object(); }
  [[nodiscard]] const List& list(std::size_t index) const { return value(index).list(); }
  /// Whether it was known before the script ran.
  [[nodiscard]] bool is_constant(std::size_t index) const { return operands_[index].bank == Bank::constant; }
  [[nodiscard]] Address label(std::size_t index) const { return operands_[index].index; }

  [[nodiscard]] const SharedVariable& variable(std::size_t index) const {
    return program_.shared_variables[operands_[index].index];
  }

  void put(std::size_t index, Value result) const { registers_[operands_[index]] = std::move(result); }
  /// An operand that is updated, to be changed where it is.
  [[nodiscard]] Value& in_place(std::size_t index) const { return registers_[operands_[index]]; }
  void set_player(ObjectId player) const { registers_[player_register] = Value(player); }

 private:
  const Program& program_;
  Address address_;
  const Registers& registers_;
  std::span<const Operand> operands_;
  bool resumed_;
};

}  // namespace passerby::script
