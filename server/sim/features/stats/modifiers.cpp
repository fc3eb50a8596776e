#include "sim/features/stats/modifiers.hpp"

#include <algorithm>

namespace passerby::sim {
namespace {

/// Visits each set of an item's modifiers, with how many times it counts.
template <class Visitor>
void for_each_modifiers(const records::Stack& stack, const world::ItemDefinition& item,
                        const Visitor& visit) {
  visit(item.modifiers, 1);
  for (const auto& [field, modifiers] : item.modifiers_per_state)
    visit(modifiers, state_number(stack, item, field));
}

struct Sum {
  world::StatId stat;
  Wide flat = 0;
  Wide percent = 100;

  void add(const world::Modifiers& modifiers, std::int32_t times = 1) {
    for (const world::Modifier& each : modifiers) {
      if (each.stat != stat) continue;
      flat += Wide{each.flat} * times;
      percent += Wide{each.percent} * times;
    }
  }

  void add(const records::Stack& worn, const world::ItemDefinition& item) {
    for_each_modifiers(
        worn, item, [this](const world::Modifiers& modifiers, std::int32_t times) { add(modifiers, times); });
  }
};

Wide within_limits(Wide number) {
  return std::clamp<Wide>(number, -world::largest_stat, world::largest_stat);
}

}  // namespace

std::int32_t state_number(const records::Stack& stack, const world::ItemDefinition& item,
                          const std::string& field) {
  for (const records::StateField& each : stack.state()) {
    if (each.name() == field && !each.has_text()) return each.value();
  }
  return item.state.at(field);
}

bool is_broken(const records::Stack& stack, const world::ItemDefinition& item) {
  return !item.wear.empty() && state_number(stack, item, item.wear) <= 0;
}

std::map<world::StatId, ModifierTotal> modifiers_of(const records::Stack& stack,
                                                    const world::ItemDefinition& item) {
  std::map<world::StatId, ModifierTotal> totals;
  for_each_modifiers(stack, item, [&](const world::Modifiers& modifiers, std::int32_t times) {
    for (const world::Modifier& each : modifiers) {
      ModifierTotal& total = totals[each.stat];
      total.flat = static_cast<std::int64_t>(within_limits(total.flat + Wide{each.flat} * times));
      total.percent = static_cast<std::int64_t>(within_limits(total.percent + Wide{each.percent} * times));
    }
  });
  std::erase_if(totals, [](const auto& each) { return each.second.flat == 0 && each.second.percent == 0; });
  return totals;
}

const world::ItemDefinition* in_effect(const records::Stack& worn, const Content& content) {
  const world::ItemDefinition* item = find_in(content.items, worn.item());
  return item != nullptr && item->equip == worn.worn() && !is_broken(worn, *item) ? item : nullptr;
}

std::int64_t modified(std::int64_t base, world::StatId stat, const StatBlock& block, const Content& content) {
  const Character& character = *block.owner;
  Sum sum{stat, base};
  for (const Status& status : block.statuses)
    sum.add(status.definition->modifiers, status.stacks_in_effect());
  if (const auto* player = as<Player>(&character)) {
    for (const records::Stack& worn : player->record->equipment().stacks()) {
      if (const world::ItemDefinition* item = in_effect(worn, content)) sum.add(worn, *item);
    }
  } else if (const Personality* personality = static_cast<const Npc&>(character).personality) {
    sum.add(personality->modifiers);
  }
  if (sum.percent == 100) return static_cast<std::int64_t>(within_limits(sum.flat));
  return static_cast<std::int64_t>(
      within_limits(within_limits(sum.flat) * std::max<Wide>(within_limits(sum.percent), 0) / 100));
}

}  // namespace passerby::sim
