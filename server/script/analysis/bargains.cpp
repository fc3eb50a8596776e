#include <fmt/core.h>

#include <array>
#include <bitset>

#include "script/analysis/checks.hpp"

namespace passerby::script {
namespace {

/// What an instruction is to a bargain. A flag is a saved variable that is set, and a tally one that is added
/// to.
enum Part : std::uint8_t { reward, payment, flag, tally, all_parts };

using Parts = std::bitset<all_parts>;

/// The two halves that a wait must not come between, in their order. A tally before a reward is mostly of
/// something else.
constexpr std::array<std::pair<Part, Part>, 5> bargains{
    {{payment, reward}, {flag, reward}, {reward, payment}, {reward, flag}, {reward, tally}}};

std::optional<Part> own_part(const Flow& flow, Address address) {
  const std::vector<Instruction>& code = flow.program.code;
  if (code[address].op == Op::set_shared)
    return code[address - 1].op == Op::add || code[address - 1].op == Op::sub ? tally : flag;
  if (code[address].op == Op::add_shared) return tally;
  const Stake stake = code[address].op == Op::builtin ? flow.builtin_at(address)->stake : Stake::none;
  if (stake == Stake::reward) return reward;
  return stake == Stake::payment ? std::optional(payment) : std::nullopt;
}

class BargainCheck {
 public:
  explicit BargainCheck(const Flow& flow)
      : flow_(flow),
        parts_(flow.size()),
        in_same_run_(flow.size()),
        first_writes_(flow.program.shared_variables.size()) {
    for (const Part part : {reward, payment, flag, tally}) {
      const Flow::Set leads_to_one = flow.leading_to(
          [&](Address address) { return own_part(flow, address) == part; }, Flow::Calls::entered);
      for (Address address = 0; address < flow.size(); ++address) {
        const Instruction& step = flow.program.code[address];
        parts_[address][part] = step.op == Op::call ? leads_to_one[step.a.index] && !flow.may_wait(address)
                                                    : own_part(flow, address) == part;
      }
    }
    for (Address address = flow.size(); address-- > 0;) {
      if (own_part(flow, address) >= flag) first_writes_[flow.program.code[address].a.index] = address;
    }
    find_company();
  }

  void warn(Diagnostics& diagnostics) const {
    std::vector<Earlier> earlier(flow_.size());
    for (Address address = 0; address < flow_.size(); ++address) {
      Earlier here = earlier[address];
      for (std::size_t kind = 0; kind < bargains.size(); ++kind) {
        const auto [first, second] = bargains[kind];
        if (const std::optional<Address> other = here.before_a_wait[kind];
            other && lacks(address, second, first) && !are_unrelated(*other, address, bargains[kind])) {
          diagnostics.warning(flow_.program.locate(address), message(*other, address));
          here = {};
        }
        if (lacks(address, first, second)) here.in_this_run[kind] = address;
      }
      if (flow_.may_wait(address)) merge(here.before_a_wait, std::exchange(here.in_this_run, {}));
      for_each_way_on(address, [&](Address next) {
        merge(earlier[next].in_this_run, here.in_this_run);
        merge(earlier[next].before_a_wait, here.before_a_wait);
      });
    }
  }

 private:
  /// For each kind of bargain, a first half that comes earlier on some way here.
  struct Earlier {
    using Addresses = std::array<std::optional<Address>, bargains.size()>;

    Addresses in_this_run;
    Addresses before_a_wait;
  };

  static void merge(Earlier::Addresses& into, const Earlier::Addresses& from) {
    for (std::size_t kind = 0; kind < from.size(); ++kind) {
      if (from[kind]) into[kind] = from[kind];
    }
  }

  /// Only forward edges count. Going round a menu again starts a new bargain, and a failure made none.
  template <class Visitor>
  void for_each_way_on(Address address, const Visitor& visit) const {
    const Address on_failure = parts_[address].any() ? flow_.program.code[address].target : no_address;
    for (const Address next : flow_.successors(address)) {
      if (next > address && (next != on_failure || next == address + 1)) visit(next);
    }
  }

  void find_company() {
    std::vector<Parts> after(flow_.size());
    for (Address address = 0; address < flow_.size(); ++address) {
      in_same_run_[address] |= parts_[address];
      if (!flow_.may_wait(address))
        for_each_way_on(address, [&](Address next) { in_same_run_[next] |= in_same_run_[address]; });
    }
    for (Address address = flow_.size(); address-- > 0;) {
      if (!flow_.may_wait(address))
        for_each_way_on(address, [&](Address next) { after[address] |= after[next] | parts_[next]; });
      in_same_run_[address] |= after[address];
    }
  }

  /// Whether it is the one half, and its run does not have the other. Any saved variable will do for another.
  [[nodiscard]] bool lacks(Address address, Part half, Part other) const {
    const Parts& company = in_same_run_[address];
    return parts_[address][half] && !(other >= flag ? company[flag] || company[tally] : company[other]);
  }

  /// A reward that is complete in another way is taken to be no half of this bargain.
  [[nodiscard]] bool are_unrelated(Address earlier, Address later, std::pair<Part, Part> bargain) const {
    if (bargain.first == flag) return in_same_run_[later][payment];
    if (bargain.second == payment) return !lacks(earlier, reward, flag);
    if (bargain.first != reward || !in_same_run_[earlier][payment]) return false;
    // A sale has a flag only if the variable is not one that marks the talk's progress.
    const Instruction& write = flow_.program.code[later];
    return write.op == Op::call || first_writes_[write.a.index] < earlier;
  }

  [[nodiscard]] std::string message(Address earlier, Address later) const {
    const auto name = [&](Address address) -> std::string {
      if (flow_.program.code[address].op == Op::call) return "'call'";
      return flow_.builtin_at(address) != nullptr ? fmt::format("'{}'", flow_.builtin_at(address)->name)
                                                  : "saved variable";
    };
    return fmt::format(
        "a wait separates this {} from the {} in line {}, so a player who leaves then gets one without the "
        "other; put both after the wait",
        name(later), name(earlier), flow_.program.locate(earlier).position.line);
  }

  const Flow& flow_;
  /// By address. A call that does not wait has those of its routine.
  std::vector<Parts> parts_;
  std::vector<Parts> in_same_run_;
  /// By saved variable.
  std::vector<Address> first_writes_;
};

}  // namespace

void warn_of_split_bargains(const Flow& flow, Diagnostics& diagnostics) {
  BargainCheck(flow).warn(diagnostics);
}

}  // namespace passerby::script
