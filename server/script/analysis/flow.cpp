#include "script/analysis/flow.hpp"

#include <numeric>

namespace passerby::script {
namespace {

/// `expand(address, visit)` visits an address's neighbours.
template <class Expand>
Flow::Set flood(std::size_t size, std::vector<Address> frontier, const Expand& expand) {
  Flow::Set seen(size);
  while (!frontier.empty()) {
    const Address address = frontier.back();
    frontier.pop_back();
    if (seen[address]) continue;
    seen[address] = true;
    expand(address, [&](Address next) { frontier.push_back(next); });
  }
  return seen;
}

}  // namespace

Flow::Flow(const Program& assembled, const InstructionSet& language, Players players)
    : program(assembled), set(language) {
  successors_.starts.push_back(0);
  for (Address address = 0; address < size(); ++address) {
    add_successors(address, players);
    successors_.starts.push_back(static_cast<std::uint32_t>(successors_.ends.size()));
  }
  leads_to_wait_ = leading_to(
      [this](Address address) { return builtin_at(address) != nullptr && builtin_at(address)->waits; },
      Calls::entered);
}

const Descriptor* Flow::builtin_at(Address address) const {
  const Instruction& step = program.code[address];
  return step.op == Op::builtin ? &set.instructions()[step.detail] : nullptr;
}

bool Flow::may_wait(Address address) const {
  const Instruction& step = program.code[address];
  if (step.op == Op::call) return leads_to_wait_[step.a.index];
  return step.op == Op::builtin && builtin_at(address)->waits;
}

Flow::Set Flow::reached_from(std::vector<Address> starts) const {
  return flood(size(), std::move(starts), [this](Address address, const auto& visit) {
    for (const Address next : successors(address)) visit(next);
    if (program.code[address].op == Op::call) visit(program.code[address].a.index);
  });
}

Flow::Set Flow::leading_to(const std::function<bool(Address)>& is_goal, Calls calls) const {
  std::vector<Address> goals;
  for (Address address = 0; address < size(); ++address) {
    if (is_goal(address)) goals.push_back(address);
  }
  const Edges predecessors = reversed(calls);
  return flood(size(), std::move(goals), [&](Address address, const auto& visit) {
    for (const Address before : predecessors.of(address)) visit(before);
  });
}

/// What is left when all that can only end has been peeled off, from the end backwards.
Flow::Set Flow::leading_to_a_loop() const {
  std::vector<std::size_t> ways_on(size());
  std::vector<Address> ends;
  for (Address address = 0; address < size(); ++address) {
    ways_on[address] = successors(address).size() + (program.code[address].op == Op::call ? 1 : 0);
    if (ways_on[address] == 0) ends.push_back(address);
  }
  const Edges predecessors = reversed(Calls::entered);
  Set left = flood(size(), std::move(ends), [&](Address address, const auto& visit) {
    for (const Address before : predecessors.of(address)) {
      if (--ways_on[before] == 0) visit(before);
    }
  });
  left.flip();
  return left;
}

void Flow::add_successors(Address address, Players players) {
  const Instruction& step = program.code[address];
  std::vector<Address>& all = successors_.ends;
  const Descriptor* builtin = builtin_at(address);
  const bool fails =
      players == Players::absent && builtin != nullptr && builtin->unwatched == Unwatched::fails;
  const bool diverts = fails || step.op == Op::jump || step.op == Op::leave || step.op == Op::abort ||
                       (builtin != nullptr && builtin->diverts);
  if (!diverts || program.forks.contains(address)) all.push_back(address + 1);
  if (step.target != no_address) all.push_back(step.target);
  if (builtin == nullptr) return;
  for (const Operand operand : std::span(program.arguments).subspan(step.a.index, step.b.index)) {
    if (operand.bank == Bank::code) all.push_back(operand.index);
  }
}

Flow::Edges Flow::reversed(Calls calls) const {
  const auto each_edge = [&](const auto& visit) {
    for (Address from = 0; from < size(); ++from) {
      for (const Address to : successors(from)) visit(from, to);
      if (calls == Calls::entered && program.code[from].op == Op::call)
        visit(from, program.code[from].a.index);
    }
  };
  Edges edges{std::vector<std::uint32_t>(size() + 1)};
  each_edge([&](Address /*from*/, Address to) { ++edges.starts[to]; });
  std::partial_sum(edges.starts.begin(), edges.starts.end(), edges.starts.begin());
  edges.ends.resize(edges.starts.back());
  each_edge([&](Address from, Address to) { edges.ends[--edges.starts[to]] = from; });
  return edges;
}

}  // namespace passerby::script
