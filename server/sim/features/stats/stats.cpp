#include "sim/features/stats/stats.hpp"

#include <algorithm>

#include "base/state_hash.hpp"
#include "sim/features/stats/modifiers.hpp"

namespace passerby::sim {
namespace {

using world::StatDefinition;
using world::StatId;

constexpr std::chrono::seconds regeneration_interval{1};

/// As its personality says, or else its kind.
StatSlot innate_stat(const Npc& npc, StatId stat) {
  if (const Personality* personality = npc.personality) {
    if (stat == StatId::max_hp && personality->hp) return personality->hp;
    if (stat == StatId::speed && personality->speed) return personality->speed;
  }
  return npc.breed != nullptr && raw(stat) < npc.breed->stats.size() ? npc.breed->stats[raw(stat)]
                                                                     : std::nullopt;
}

}  // namespace

void Stats::plug_into(Hooks& hooks) {
  hooks.components.add(blocks_);
  hooks.components.add(npcs_slots_);
  hooks.components.add(players_slots_);
  hooks.planning_sleep.subscribe([this](Tick& due) {
    regenerating_.limit(due);
    population_.for_each_character([&](const Character& each) {
      if (is_fighting(each)) due = zone_.now;
    });
  });
  hooks.commands.checking.subscribe(this, &Stats::require);
  hooks.players.detaining.subscribe(
      [this](const Player& player, bool& must_stay) { must_stay |= is_fighting(player); });
}

std::int64_t Stats::value(const Character& character, StatId stat) const {
  const Content& content = zone_.content();
  const std::int64_t own = base(character, stat);
  const bool is_attribute = content.stat(stat).type == StatDefinition::Type::attribute;
  return bounded(character, stat, is_attribute ? modified(own, stat, of(character), content) : own);
}

std::int64_t Stats::base(const Character& character, StatId stat) const {
  if (stat == StatId::hp) return population_.columns().hp[character.row];
  if (const std::span<const StatSlot> slots = slots_of(character); !slots.empty() && slots[raw(stat)])
    return *slots[raw(stat)];
  if (const Npc* npc = as<Npc>(&character)) {
    if (const StatSlot innate = innate_stat(*npc, stat)) return *innate;
  }
  const StatDefinition& definition = zone_.content().stat(stat);
  if (definition.initial) return *definition.initial;
  return definition.most.stat ? capacity(character, stat) : 0;
}

std::int64_t Stats::capacity(const Character& character, StatId stat) const {
  return stat == StatId::hp ? value(character, StatId::max_hp)
                            : value(character, zone_.content().stat(stat).most);
}

bool Stats::put(Character& character, StatId stat, std::int64_t number, script::Journal& journal) {
  if (stat == StatId::hp) {
    // By row, since a spawn later in the run may move the column.
    std::vector<std::int64_t>& column = population_.columns().hp;
    journal.on_undo([&column, row = character.row, old = column[character.row]] { column[row] = old; });
  } else {
    const std::span<StatSlot> slots = slots_for_writing(character);
    if (slots.empty()) return false;
    journal.on_undo([&slot = slots[raw(stat)], old = slots[raw(stat)]] { slot = old; });
  }
  settle_after(journal, character);
  return store(character, stat, number);
}

void Stats::put(Run& run, Character& character, StatId stat, std::int64_t number) {
  run.weigh(Run::heavy / 4);
  if (!put(character, stat, number, run.journal())) Run::out_of_memory();
  if (auto* player = as<Player>(&character); player != nullptr && zone_.content().is_precious(stat))
    run.journal().on_commit([this, player] { saves_.mark_unsaved(*player); });
}

void Stats::settle_after(script::Journal& journal, Character& character) {
  if (of(character).is_unsettled) return;
  journal.assign(of(character).is_unsettled, true);
  journal.on_commit([this, &character] { settle(character); });
}

void Stats::resume(Character& character, std::span<const Threshold> before, std::uint64_t held) {
  of(character).thresholds = 0;
  std::uint64_t bit = 1;
  for (const Threshold& threshold : thresholds_of(character)) {
    const auto old = std::ranges::find(before, threshold.event, &Threshold::event);
    if (old == before.end() || (held >> (old - before.begin()) & 1) != 0) of(character).thresholds |= bit;
    bit <<= 1;
  }
  settle(character);
}

void Stats::renumber(Npc& npc, std::span<const StatDefinition> before) {
  const Content& content = zone_.content();
  if (npcs_slots_[npc].size() == 0 ||
      std::ranges::equal(before, content.stats, {}, &StatDefinition::key, &StatDefinition::key))
    return;
  const memory::Array<StatSlot> old = std::exchange(npcs_slots_[npc], {});
  const std::span<StatSlot> slots = slots_for_writing(npc);
  for (std::size_t slot = 0; slot < old.size() && !slots.empty(); ++slot) {
    if (const std::optional<StatId> stat = content.find_stat(before[slot].key)) slots[raw(*stat)] = old[slot];
  }
}

void Stats::draw_into_fight(Character& character) {
  const bool was_fighting = is_fighting(character);
  of(character).fights_until = zone_.after(zone_.rules.fight_lasts);
  if (!was_fighting) settle_resources(character);
}

void Stats::regenerate() {
  regenerating_.expire(zone_.now, [this](StatBlock& block) {
    Character& character = *block.owner;
    if (character.retired || population_.marks_of(character).dead) return;
    bool has_changed = false;
    for_each_stat(zone_.content(), [&](StatId stat, const StatDefinition& definition) {
      if (!definition.regenerates()) return;
      const std::int64_t next = regenerated(character, stat);
      if (next != value(character, stat)) has_changed |= store(character, stat, next);
    });
    has_changed ? settle(character) : settle_resources(character);
  });
}

std::int64_t Stats::bounded(const Character& character, StatId stat, std::int64_t number) const {
  const StatDefinition& definition = zone_.content().stat(stat);
  return std::max(std::min(number, value(character, definition.most)), value(character, definition.least));
}

std::span<StatSlot> Stats::slots_for_writing(Character& character) {
  const std::size_t count = zone_.content().stats.size();
  if (auto* player = as<Player>(&character)) {
    players_slots_[*player].resize(count);
    return players_slots_[*player];
  }
  memory::Array<StatSlot>& slots = npcs_slots_[static_cast<Npc&>(character)];
  if (slots.size() == 0)
    slots = memory::Array<StatSlot>::make(zone_.arena, count).value_or(memory::Array<StatSlot>());
  if (slots.size() == 0) zone_.refuse_for_memory();
  return slots;
}

bool Stats::store(Character& character, StatId stat, std::int64_t number) {
  number = bounded(character, stat, number);
  if (stat == StatId::hp) {
    population_.columns().hp[character.row] = number;
    return true;
  }
  const std::span<StatSlot> slots = slots_for_writing(character);
  if (!slots.empty()) slots[raw(stat)] = number;
  return !slots.empty();
}

std::int64_t Stats::regenerated(const Character& character, StatId stat) const {
  const StatDefinition& definition = zone_.content().stat(stat);
  const std::int64_t gain =
      value(character, is_fighting(character) ? definition.regen : definition.rest_regen);
  return bounded(character, stat, value(character, stat) + gain);
}

void Stats::settle(Character& character, bool raises_thresholds) {
  of(character).is_unsettled = false;
  if (character.retired) return;
  settle_resources(character);
  settle_vitals(character);
  settle_thresholds(character, raises_thresholds);

  const bool is_held = forbids(Activity::walk, character) != nullptr;
  movement_.set_speed(character, {is_held ? 0 : static_cast<std::int32_t>(value(character, StatId::speed))});
  settled.raise(character);
  if (auto* player = as<Player>(&character)) changed.raise(*player);
}

void Stats::settle_resources(Character& character) {
  bool may_change = false;
  for_each_stat(zone_.content(), [&](StatId stat, const StatDefinition& definition) {
    if (definition.type != StatDefinition::Type::resource) return;
    // Its bounds may have moved.
    const std::int64_t now = value(character, stat);
    if (now != base(character, stat)) store(character, stat, now);
    may_change |= definition.regenerates() && (is_fighting(character) || regenerated(character, stat) != now);
  });
  if (may_change && !of(character).is_linked())
    regenerating_.schedule(of(character), zone_.after(regeneration_interval));
}

void Stats::settle_vitals(Character& character) {
  StatBlock& block = of(character);
  world::Marks& marks = population_.columns().marks[character.row];
  marks.has_team = !block.team.view().empty();
  StateHash side;
  side.add(block.team.view());
  block.side = character.kind == world::Kind::npc ? side.value() : 0;
  StateHash shown;
  if (marks.has_team) {
    shown.add(block.team.view(), bool{marks.dead}, value(character, StatId::hp),
              value(character, StatId::max_hp));
    for (const Status& status : block.statuses) shown.add(status.definition->key);
    for_each_stat(zone_.content(), [&](StatId stat, const StatDefinition& definition) {
      if (definition.shown == StatDefinition::Shown::all) shown.add(definition.key, value(character, stat));
    });
  }
  if (std::exchange(block.shown, shown.value()) != shown.value()) marks.restyled = true;
}

void Stats::settle_thresholds(Character& character, bool raises) {
  const std::uint64_t before = std::exchange(of(character).thresholds, 0);

  std::uint64_t bit = 1;
  for (const Threshold& threshold : thresholds_of(character)) {
    if (holds(character, threshold)) {
      of(character).thresholds |= bit;
      if (raises && (before & bit) == 0) scheduler_.raise_next_tick(&character, {threshold.event}, 1);
    }
    bit <<= 1;
  }
}

bool Stats::holds(const Character& character, const Threshold& threshold) const {
  const Wide stat = Wide{value(character, threshold.stat)} * (threshold.is_percentage ? 100 : 1);
  const Wide bound = Wide{value(character, threshold.bound)} *
                     (threshold.is_percentage ? capacity(character, threshold.stat) : 1);
  if (stat == bound) return (threshold.orders & script::equal) != 0;
  return (threshold.orders & (stat < bound ? script::less : script::greater)) != 0;
}

}  // namespace passerby::sim
