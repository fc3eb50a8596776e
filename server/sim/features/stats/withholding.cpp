// How a player's stats are stored, and outlast an edit to their bounds.
#include <algorithm>

#include "base/wide.hpp"
#include "sim/features/stats/stats.hpp"

namespace passerby::sim {

void Stats::store_in(Records& stored, const Character& character,
                     std::span<const world::StatDefinition> definitions) const {
  const std::span<const StatSlot> slots = slots_of(character);
  for (std::size_t slot = 0; slot < slots.size(); ++slot) {
    if (!slots[slot]) continue;
    const auto found = std::find_if(stored.begin(), stored.end(),
                                    [&](const auto& each) { return each.key() == definitions[slot].key; });
    records::Stat& stat = found != stored.end() ? *found : *stored.Add();
    stat.set_key(definitions[slot].key);
    stat.set_value(*slots[slot]);
  }
}

void Stats::restore(Character& character, const Records& stored) {
  for (const records::Stat& each : stored) {
    const std::optional<world::StatId> stat = zone_.content().find_stat(each.key());
    if (const std::span<StatSlot> slots = stat ? slots_for_writing(character) : std::span<StatSlot>();
        !slots.empty())
      slots[raw(*stat)] = each.value();
  }
}

void Stats::fit_to_bounds(Player& player) {
  using StatType = world::StatDefinition::Type;
  // Attributes first, since they bound the resources.
  for (const StatType type : {StatType::attribute, StatType::resource}) {
    for_each_stat(zone_.content(), [&](world::StatId stat, const world::StatDefinition& definition) {
      if (definition.type == type) fit_to_bounds(player, stat);
    });
  }
}

void Stats::fit_to_bounds(Player& player, world::StatId stat) {
  const world::StatDefinition& definition = zone_.content().stat(stat);
  const bool was_ever_set = !slots_of(player).empty() && slots_of(player)[raw(stat)];
  if (definition.type == world::StatDefinition::Type::attribute && !was_ever_set) return;
  if (stat == world::StatId::hp && population_.marks_of(player).dead) return;

  auto& all = *player.record->mutable_withheld();
  const auto found =
      std::find_if(all.begin(), all.end(), [&](const auto& each) { return each.key() == definition.key; });
  records::Withheld withheld = found == all.end() ? records::Withheld() : *found;
  if (found != all.end()) all.erase(found);

  // No more comes back than the bound has moved, or spending and logging in again would draw on the rest.
  const std::int64_t most = value(player, definition.most);
  const std::int64_t least = value(player, definition.least);
  const Wide amount = withheld.amount();
  const Wide back = amount > 0 ? std::clamp<Wide>(Wide{most} - withheld.bound(), 0, amount)
                               : std::clamp<Wide>(Wide{least} - withheld.bound(), amount, 0);

  const std::int64_t before = base(player, stat);
  const std::int64_t after = bounded(player, stat, static_cast<std::int64_t>(before + back));
  if (after != before) store(player, stat, after);

  const Wide rest = std::clamp<Wide>(amount + before - after, INT64_MIN, INT64_MAX);
  if (rest == 0) return;
  withheld.set_key(definition.key);
  withheld.set_amount(static_cast<std::int64_t>(rest));
  withheld.set_bound(rest > 0 ? most : least);
  *all.Add() = std::move(withheld);
}

}  // namespace passerby::sim
