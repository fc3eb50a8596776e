#pragma once

#include <functional>
#include <span>
#include <vector>

#include "script/instruction_set.hpp"
#include "script/program.hpp"

namespace passerby::script {

/// Which instruction of a program can follow which. A call is taken to return.
class Flow {
 public:
  /// By address.
  using Set = std::vector<bool>;

  /// Without players, a built-in that is `Unwatched::fails` never succeeds.
  enum class Players : bool { absent, present };

  Flow(const Program& assembled, const InstructionSet& language, Players players = Players::present);

  [[nodiscard]] Address size() const { return static_cast<Address>(program.code.size()); }
  /// Null unless it is a built-in.
  [[nodiscard]] const Descriptor* builtin_at(Address address) const;
  /// Those within the same call.
  [[nodiscard]] std::span<const Address> successors(Address address) const { return successors_.of(address); }

  /// All that can run after these, with the routines that it calls.
  [[nodiscard]] Set reached_from(std::vector<Address> starts) const;

  enum class Calls : bool { stepped_over, entered };
  /// All from which a goal can be reached.
  [[nodiscard]] Set leading_to(const std::function<bool(Address)>& is_goal, Calls calls) const;

  [[nodiscard]] Set leading_to_a_loop() const;
  /// Whether it waits, or calls something that may.
  [[nodiscard]] bool may_wait(Address address) const;

  const Program& program;
  const InstructionSet& set;

 private:
  /// Each address's neighbours, side by side.
  struct Edges {
    std::vector<std::uint32_t> starts;
    std::vector<Address> ends;

    [[nodiscard]] std::span<const Address> of(Address address) const {
      return std::span(ends).subspan(starts[address], starts[address + 1] - starts[address]);
    }
  };

  void add_successors(Address address, Players players);
  [[nodiscard]] Edges reversed(Calls calls) const;

  Edges successors_;
  Set leads_to_wait_;
};

}  // namespace passerby::script
