#include "sim/core/blueprint.hpp"
#include "sim/features/stats/cooldowns.hpp"
#include "sim/features/stats/statuses.hpp"

namespace passerby::sim {
namespace {

/// Carries every character's stats and statuses through a reload.
struct StatReload {
  /// What must be known of an object as it was under the old content.
  struct Before {
    /// An NPC that is unhurt stays so, whatever its kind's hp becomes.
    bool is_whole = false;
    ProgramId program = ProgramId::none;
    std::uint64_t thresholds = 0;
  };

  ZoneContext& zone;
  Population& population;
  Stats& stats;
  Statuses& statuses;
  Cooldowns& cooldowns;
  /// By row, during a reload. The map's new objects come after these, and need nothing.
  std::vector<Before> before{};

  void plug_into(Hooks& hooks) {
    hooks.reload.beginning.subscribe(this, &StatReload::note_how_all_stand);
    hooks.reload.rebinding.subscribe([this](const Replaced& old) {
      population.for_each_character([&](Character& character) { renew(character, old.content); });
    });
    hooks.reload.done.subscribe(this, &StatReload::resume_all);
  }

  void note_how_all_stand() {
    before.resize(population.columns().size());
    population.for_each_character([this](const Character& each) {
      const bool is_whole = each.kind == world::Kind::npc &&
                            stats.value(each, world::StatId::hp) == stats.value(each, world::StatId::max_hp);
      before[each.row] = {is_whole, each.program, stats.of(each).thresholds};
    });
  }

  void renew(Character& character, const Content& old) const {
    statuses.renew(character);
    cooldowns.shorten_to_rules(character);
    if (auto* player = as<Player>(&character)) {
      stats.store_in(*player->record->mutable_stats(), *player, old.stats);
      stats.restore(*player);
      return stats.fit_to_bounds(*player);
    }
    auto& npc = static_cast<Npc&>(character);
    stats.renumber(npc, old.stats);
    if (npc.breed == nullptr) return;
    // Unless a script has given it another.
    memory::Text& team = stats.of(npc).team;
    const std::string& old_team = old.npc_kinds.at(npc.breed->key).team;
    if (npc.breed->team != old_team && team.view() == old_team)
      team = memory::Text::make(zone.arena, npc.breed->team).value_or(team);
  }

  void resume_all(const Replaced& old) {
    for (world::Row row = 0; row < before.size(); ++row) {
      auto* character = as<Character>(population.columns().object[row]);
      if (character == nullptr || character->retired) continue;
      if (before[row].is_whole) population.columns().hp[row] = stats.value(*character, world::StatId::max_hp);
      stats.resume(*character, old.content.thresholds_of(before[row].program), before[row].thresholds);
    }
    before = {};
  }
};

}  // namespace

void add_stat_reload(Blueprint& blueprint) {
  blueprint.add_zone_system<StatReload>();
}

}  // namespace passerby::sim
