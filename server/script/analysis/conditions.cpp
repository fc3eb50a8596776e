#include <fmt/format.h>

#include "script/analysis/checks.hpp"

namespace passerby::script {
namespace {

Stake stake_at(const Flow& flow, Address address) {
  return flow.builtin_at(address) == nullptr ? Stake::none : flow.builtin_at(address)->stake;
}

bool is_unconditional_deal(const Flow& flow, Address address) {
  return stake_at(flow, address) == Stake::reward || stake_at(flow, address) == Stake::payment;
}

}  // namespace

void warn_of_unconditional_deals(const Flow& flow, Diagnostics& diagnostics) {
  // For each address, the last of each sort that comes before it in its run.
  struct Before {
    std::optional<Address> deal;
    std::optional<Address> condition;
  };
  std::vector<Before> before(flow.size());
  for (Address address = 0; address < flow.size(); ++address) {
    Before here = before[address];
    if (is_unconditional_deal(flow, address)) here.deal = address;
    if (stake_at(flow, address) == Stake::condition) here.condition = address;
    if (here.deal && here.condition) {
      diagnostics.warning(
          flow.program.locate(*here.deal),
          fmt::format(
              "this '{}' stands even if the '{}' in line {} is refused; 'grant' and 'spend' are a part "
              "of the transaction",
              flow.builtin_at(*here.deal)->name, flow.builtin_at(*here.condition)->name,
              flow.program.locate(*here.condition).position.line));
      here.deal.reset();
    }
    if (flow.may_wait(address)) continue;
    for (const Address next : flow.successors(address)) {
      if (next <= address) continue;
      if (here.deal) before[next].deal = here.deal;
      if (here.condition) before[next].condition = here.condition;
    }
  }
}

}  // namespace passerby::script
