#include "sim/stats/standing_records.hpp"

#include <algorithm>

#include "sim/systems.hpp"

namespace passerby::sim {

void store_stats(const Player& player, std::span<const world::StatDefinition> stats,
                 records::Character& record) {
  auto& stored = *record.mutable_stats();
  for (std::size_t slot = 0; slot < player.stats.size(); ++slot) {
    if (!player.stats[slot]) continue;
    const auto found = std::find_if(stored.begin(), stored.end(),
                                    [&](const auto& each) { return each.key() == stats[slot].key; });
    records::Stat& stat = found != stored.end() ? *found : *stored.Add();
    stat.set_key(stats[slot].key);
    stat.set_value(*player.stats[slot]);
  }
}

void restore_stats(Player& player, const Content& content) {
  player.stats.clear();
  for (const records::Stat& stored : player.record->stats()) {
    const std::optional<world::StatId> stat = content.find_stat(stored.key());
    if (!stat) continue;
    player.stats.resize(content.stats.size());
    player.stats[raw(*stat)] = stored.value();
  }
}

void store_standing(const Player& player, const ZoneContext& zone, const Population& population,
                    records::Character& record) {
  const auto until = [&](Tick tick) {
    return zone.rules.rate.duration_of({std::max<std::int64_t>(tick.number - zone.now.number, 0)}).count();
  };
  const auto write = [&](records::Countdown& countdown, std::string_view key, Tick ends) {
    countdown.mutable_key()->assign(key);
    countdown.set_left_ms(until(ends));
  };
  record.set_hp(population.columns().hp[player.row]);
  record.set_dead(population.marks_of(player).dead);
  store_stats(player, zone.content().stats, record);
  record.set_fight_left_ms(player.exit && !player.logging_out ? until(player.standing.fights_until) : 0);
  record.clear_statuses();
  for (const Status& status : player.standing.statuses) {
    records::Countdown& countdown = *record.add_statuses();
    write(countdown, status.definition->key, status.ends);
    countdown.set_stacks(status.stacks);
    countdown.set_next_pulse_ms(until(status.next_pulse));
  }
  record.clear_cooldowns();
  for (const Cooldown& cooldown : player.standing.cooldowns)
    write(*record.add_cooldowns(), cooldown.name.view(), cooldown.due);
}

void restore_standing(Systems& systems, Player& player) {
  using std::chrono::milliseconds;
  const ZoneContext& zone = systems.zone;
  const records::Character& record = *player.record;
  restore_stats(player, zone.content());
  for (const records::Countdown& stored : record.statuses()) {
    const world::StatusDefinition* known = find_in(zone.content().statuses, stored.key());
    if (known == nullptr) continue;
    if (Status* status = systems.statuses.add(player, *known, zone.after(milliseconds(stored.left_ms())),
                                              zone.after(milliseconds(stored.next_pulse_ms()))))
      status->stacks = std::clamp(stored.stacks(), 1, known->stack);
  }
  for (const records::Countdown& stored : record.cooldowns())
    systems.cooldowns.add(player, stored.key(), milliseconds(stored.left_ms()));

  world::Columns& columns = systems.population.columns();
  columns.hp[player.row] = record.has_hp() ? record.hp() : systems.stats.value(player, world::StatId::max_hp);
  columns.marks[player.row].dead = record.dead();
  if (record.fight_left_ms() > 0)
    player.standing.fights_until = zone.after(milliseconds(record.fight_left_ms()));
  player.standing.team = systems.sides.players();
}

}  // namespace passerby::sim
