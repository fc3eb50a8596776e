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
  record.set_hp(population.columns().hp[player.row]);
  record.set_dead(population.marks_of(player).dead);
  store_stats(player, zone.content().stats, record);
  const bool takes_a_fight_along = player.exit && !player.logging_out;
  record.set_fight_left_ms(takes_a_fight_along ? zone.time_until(player.standing.fights_until).count() : 0);
  // Beside those that the game no longer defines.
  for (const Status& status : player.standing.statuses)
    *record.add_statuses() = Statuses::to_record(status, zone);
  record.clear_cooldowns();
  for (const Cooldown& cooldown : player.standing.cooldowns) {
    records::Countdown& countdown = *record.add_cooldowns();
    countdown.mutable_key()->assign(cooldown.name.view());
    countdown.set_left_ms(zone.time_until(cooldown.due).count());
  }
}

void restore_standing(Systems& systems, Player& player) {
  using std::chrono::milliseconds;
  const ZoneContext& zone = systems.zone;
  const records::Character& record = *player.record;
  restore_stats(player, zone.content());
  systems.statuses.restore(player);
  for (const records::Countdown& stored : record.cooldowns())
    systems.cooldowns.add(player, stored.key(), milliseconds(stored.left_ms()));

  world::Columns& columns = systems.population.columns();
  columns.hp[player.row] = record.has_hp() ? record.hp() : systems.stats.value(player, world::StatId::max_hp);
  columns.marks[player.row].dead = record.dead();
  if (record.fight_left_ms() > 0)
    player.standing.fights_until = zone.after(milliseconds(record.fight_left_ms()));
  player.standing.team = systems.sides.players();
  systems.stats.fit_to_bounds(player);
}

}  // namespace passerby::sim
