#include <fmt/core.h>

#include <array>

#include "script/analysis/checks.hpp"

namespace passerby::script {
namespace {

/// What an instruction is to a bargain.
enum Part : std::uint8_t { reward, payment, flag, parts };

std::optional<Part> part_at(const Flow& flow, Address address) {
  const Instruction& step = flow.program.code[address];
  if (step.op == Op::set_shared || step.op == Op::add_shared) return flag;
  if (step.op != Op::builtin || flow.builtin_at(address)->stake == Stake::none) return std::nullopt;
  return flow.builtin_at(address)->stake == Stake::reward ? reward : payment;
}

/// Only forward edges count. Going round a menu again starts a new bargain, and a failure made none.
template <class Visitor>
void for_each_way_on(const Flow& flow, Address address, const Visitor& visit) {
  const Instruction& step = flow.program.code[address];
  for (const Address next : flow.successors(address)) {
    if (next > address && (!part_at(flow, address) || next != step.target || next == address + 1))
      visit(next);
  }
}

/// The parts that share a run with their other half. What a call does is given the benefit of the doubt.
Flow::Set find_paired(const Flow& flow) {
  const auto bits = [&](Address address) -> unsigned {
    if (flow.program.code[address].op == Op::call) return flow.may_wait(address) ? 0U : ~0U;
    const std::optional<Part> part = part_at(flow, address);
    return part ? 1U << *part : 0U;
  };
  std::vector<unsigned> before(flow.size());
  std::vector<unsigned> after(flow.size());
  for (Address address = 0; address < flow.size(); ++address) {
    if (flow.may_wait(address)) continue;
    for_each_way_on(flow, address, [&](Address next) { before[next] |= before[address] | bits(address); });
  }
  Flow::Set paired(flow.size());
  for (Address address = flow.size(); address-- > 0;) {
    if (flow.may_wait(address)) continue;
    for_each_way_on(flow, address, [&](Address next) { after[address] |= after[next] | bits(next); });
    const unsigned others = part_at(flow, address) == reward ? 1U << payment | 1U << flag : 1U << reward;
    paired[address] = ((before[address] | after[address]) & others) != 0;
  }
  return paired;
}

/// For each `Part`, one unpaired instruction that comes earlier on some way here.
struct Earlier {
  using Addresses = std::array<std::optional<Address>, parts>;

  Addresses in_this_run;
  Addresses before_a_wait;
};

void merge(Earlier::Addresses& into, const Earlier::Addresses& from) {
  for (std::size_t part = 0; part < parts; ++part) {
    if (from[part]) into[part] = from[part];
  }
}

void warn(const Flow& flow, Address earlier, Address later, Diagnostics& diagnostics) {
  const auto name = [&](Address address) {
    const Descriptor* builtin = flow.builtin_at(address);
    return builtin != nullptr ? fmt::format("'{}'", builtin->name) : "saved variable";
  };
  diagnostics.warning(
      flow.program.locate(later),
      fmt::format("a wait separates this {} from the {} in line {}, so a player who leaves then gets "
                  "one without the other; put both after the wait",
                  name(later), name(earlier), flow.program.locate(earlier).position.line));
}

}  // namespace

void warn_of_split_bargains(const Flow& flow, Diagnostics& diagnostics) {
  const Flow::Set paired = find_paired(flow);
  std::vector<Earlier> earlier(flow.size());
  for (Address address = 0; address < flow.size(); ++address) {
    Earlier here = earlier[address];
    if (const std::optional<Part> part = part_at(flow, address); part && !paired[address]) {
      const Earlier::Addresses& past = here.before_a_wait;
      std::optional<Address> other = past[reward];
      if (part == reward) other = past[payment] ? past[payment] : past[flag];
      if (other) {
        warn(flow, *other, address, diagnostics);
        here = {};
      } else {
        here.in_this_run[*part] = address;
      }
    }
    if (flow.may_wait(address)) merge(here.before_a_wait, std::exchange(here.in_this_run, {}));
    for_each_way_on(flow, address, [&](Address next) {
      merge(earlier[next].in_this_run, here.in_this_run);
      merge(earlier[next].before_a_wait, here.before_a_wait);
    });
  }
}

}  // namespace passerby::script
