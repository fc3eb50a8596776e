#include <stdexcept>

#include "sim/core/blueprint.hpp"
#include "sim/core/orphans.hpp"
#include "sim/definitions/category.hpp"
#include "sim/features/stats/cooldowns.hpp"
#include "sim/features/stats/statuses.hpp"

namespace passerby::sim {
namespace {

/// The part of a character's record that has their stats, statuses and cooldowns.
class StatRecords {
 public:
  /// Throws `std::length_error` if the zone has no memory at all.
  StatRecords(ZoneContext& zone, Population& population, Orphans& orphans, Stats& stats, Statuses& statuses,
              Cooldowns& cooldowns)
      : zone_(zone),
        population_(population),
        orphans_(orphans),
        stats_(stats),
        statuses_(statuses),
        cooldowns_(cooldowns) {
    std::optional<memory::Text> name = memory::Text::make(zone.arena, players_team);
    if (!name) throw std::length_error("no room for the players' team");
    players_team_ = std::move(*name);
  }

  void plug_into(Hooks& hooks) {
    hooks.players.arrived.subscribe([this](Player& player, const records::Admit&) { stats_.begin(player); });
    hooks.players.restoring.subscribe(this, &StatRecords::restore);
    hooks.players.saving.subscribe(this, &StatRecords::store);
    hooks.players.drifting.subscribe([this](const Player& player, bool& has_drifted) {
      has_drifted |= !stats_.of(player).statuses.empty() || !stats_.of(player).cooldowns.empty();
    });
    stats_.changed.subscribe(PlayerSaves::mark_drifted);
    orphans_.searching.subscribe(this, &StatRecords::note_orphans);
  }

 private:
  void store(const Player& player, records::Character& record) const {
    const StatBlock& block = stats_.of(player);
    record.set_hp(population_.columns().hp[player.row]);
    record.set_dead(population_.marks_of(player).dead);
    stats_.store_in(*record.mutable_stats(), player, zone_.content().stats);
    const bool takes_a_fight_along = player.exit && !player.logging_out;
    record.set_fight_left_ms(takes_a_fight_along ? zone_.time_until(block.fights_until).count() : 0);

    // Beside those that the game no longer defines.
    for (const Status& status : block.statuses) *record.add_statuses() = Statuses::to_record(status, zone_);
    record.clear_cooldowns();
    for (const Cooldown& cooldown : block.cooldowns) {
      records::Countdown& countdown = *record.add_cooldowns();
      countdown.mutable_key()->assign(cooldown.name.view());
      countdown.set_left_ms(zone_.time_until(cooldown.due).count());
    }
  }

  void restore(Player& player) {
    using std::chrono::milliseconds;
    const records::Character& record = *player.record;
    stats_.restore(player);
    statuses_.restore(player, *player.record->mutable_statuses());
    for (const records::Countdown& stored : record.cooldowns())
      cooldowns_.add(player, stored.key(), milliseconds(stored.left_ms()));
    cooldowns_.shorten_to_rules(player);

    world::Columns& columns = population_.columns();
    columns.hp[player.row] = record.has_hp() ? record.hp() : stats_.value(player, world::StatId::max_hp);
    columns.marks[player.row].dead = record.dead();
    if (record.fight_left_ms() > 0)
      stats_.of(player).fights_until = zone_.after(milliseconds(record.fight_left_ms()));
    stats_.of(player).team = players_team_;
    stats_.fit_to_bounds(player);
  }

  void note_orphans(const records::Character& record) {
    const Content& content = zone_.content();
    for (const records::Stat& stat : record.stats()) {
      if (!content.find_stat(stat.key())) orphans_.note("stat", stat.key());
    }
    for (const records::Countdown& status : record.statuses()) {
      if (!content.statuses.contains(status.key())) orphans_.note(category::status, status.key());
    }
    for (const records::Withheld& withheld : record.withheld()) {
      const std::optional<world::StatId> stat = content.find_stat(withheld.key());
      if (stat && content.is_precious(*stat))
        orphans_.note("amounts beyond the bounds of the stat", withheld.key());
    }
  }

  ZoneContext& zone_;
  Population& population_;
  Orphans& orphans_;
  Stats& stats_;
  Statuses& statuses_;
  Cooldowns& cooldowns_;
  memory::Text players_team_;
};

}  // namespace

void add_stat_records(Blueprint& blueprint) {
  blueprint.add_zone_system<StatRecords>();
}

}  // namespace passerby::sim
