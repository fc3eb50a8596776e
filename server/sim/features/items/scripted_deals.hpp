#pragma once

#include "sim/core/scripting/builtin.hpp"
#include "sim/features/items/deal.hpp"
#include "sim/features/items/item_messages.hpp"

namespace passerby::sim {

inline const world::ItemDefinition& item_named(const Run& run, const Call& call, std::size_t index) {
  const Content& content = run.zone().content();
  // A script may have stored the name before it was changed.
  const std::string* renamed = find_in(content.renames.items, call.text(index).view());
  const world::ItemDefinition* item =
      find_in(content.items, renamed != nullptr ? *renamed : call.text(index).view());
  if (item == nullptr) throw Fault("the game has no item '{}'", call.text(index).view());
  return *item;
}

/// For an instruction that looks through it.
inline const records::Container& bag_of_player(Run& run) {
  const records::Container& bag = run.player().record->bag();
  run.weigh(static_cast<std::size_t>(bag.stacks_size()));
  return bag;
}

/// Of one that the player carries.
inline script::Literal record_of(Run& run, const records::Stack& stack) {
  run.weigh(Run::heavy * static_cast<std::size_t>(4 + stack.state_size()));
  return fields_of_carried(stack, run.zone().content());
}

/// A run keeps a copy of each bag that it changed, and its ledger lines, until it ends.
inline void charge_for_stacks(Run& run, std::size_t stacks) {
  run.charge(stacks * 10);
  run.weigh_beyond_limit(stacks * 2 * Run::heavy);
}

/// Lacking goods or room is the script's to handle. A store that is behind is not: were that a failure,
/// the script would tell a player that they are poor.
template <class Terms>
Outcome make_deal(Run& run, Inventories& inventories, std::string cause, const char* on_refusal,
                  const Terms& terms) {
  if (inventories.committer.is_congested(run.zone().now))
    throw Fault("items cannot move while saving is behind");
  const auto stacks = static_cast<std::size_t>(run.player().record->bag().stacks_size());
  charge_for_stacks(run, 1 + stacks / 8);
  // The bag is copied and shown again, and a refusal is an exception.
  run.weigh_beyond_limit((3 + stacks) * Run::heavy);
  try {
    Deal deal(inventories, std::move(cause));
    terms(deal);
    charge_for_stacks(run, deal.ledger_lines());
    std::move(deal).close_within(run.journal());
  } catch (const Refusal&) {
    return Outcome::fail(on_refusal);
  }
  return Outcome::next();
}

template <class Terms>
Outcome make_deal(Run& run, Inventories& inventories, const Call& call, const char* on_refusal,
                  const Terms& terms) {
  return make_deal(run, inventories, "script " + call.script_and_line(), on_refusal, terms);
}

}  // namespace passerby::sim
