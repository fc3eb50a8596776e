#include "sim/features/stats/modifiers.hpp"

#include <algorithm>

namespace passerby::sim {
namespace {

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
    add(item.modifiers);
    for (const auto& [name, modifiers] : item.modifiers_per_state) {
      const auto is_meant = [&wanted = name](const records::StateField& field) {
        return field.name() == wanted;
      };
      const auto field = std::find_if(worn.state().begin(), worn.state().end(), is_meant);
      add(modifiers, field != worn.state().end() ? field->value() : item.state.at(name));
    }
  }
};

Wide within_limits(Wide number) {
  return std::clamp<Wide>(number, -world::largest_stat, world::largest_stat);
}

}  // namespace

const world::ItemDefinition* in_effect(const records::Stack& worn, const Content& content) {
  const world::ItemDefinition* item = find_in(content.items, worn.item());
  return item != nullptr && item->equip == worn.worn() ? item : nullptr;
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
