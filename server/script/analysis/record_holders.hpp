#pragma once

#include <map>
#include <set>

#include "script/instruction_set.hpp"

namespace passerby::script {

/// Which of a program's variables may ever hold a record, or a list with one in it. For the others, a name
/// after a dot must be a property, so a slip in it is found before the script runs.
class RecordHolders {
 public:
  /// `handlers` has those of all files.
  RecordHolders(const Program& program, const InstructionSet& set, std::span<const Handler> handlers);

  [[nodiscard]] bool contains(Operand variable) const { return holders_.contains(node_of(variable)); }

 private:
  /// A scratch register is another variable in each statement.
  using Node = std::tuple<Bank, std::uint32_t, std::size_t>;

  [[nodiscard]] Node node_of(Operand operand) const {
    return {Bank{operand.bank}, std::uint32_t{operand.index}, operand.bank == Bank::scratch ? statement_ : 0};
  }
  void add_starting_values(std::span<const Handler> handlers);
  void add_step(const Instruction& step);
  void add_property(std::uint16_t property, Operand target);
  void add_builtin(const Instruction& step);
  void add_flow(Operand from, Operand to);
  void add_source(Operand variable) { sources_.push_back(node_of(variable)); }

  const Program& program_;
  const InstructionSet& set_;
  std::size_t statement_ = 0;
  std::vector<Node> sources_;
  std::multimap<Node, Node> flows_;
  std::set<Node> holders_;
};

}  // namespace passerby::script
