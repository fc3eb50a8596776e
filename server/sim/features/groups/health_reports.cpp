#include "sim/core/blueprint.hpp"
#include "sim/features/groups/groups.hpp"
#include "sim/features/stats/stats.hpp"

namespace passerby::sim {

namespace {

/// Tells the realm how the members of parties are. A report may be lost, so each is repeated now and then.
struct HealthReports {
  struct Told {
    std::int32_t hp = 0;
    std::int32_t max_hp = 0;
    Tick stale;
  };

  ZoneContext& zone;
  const Population& population;
  const Stats& stats;
  const Groups& groups;
  Component<Player, Told> told{};

  void plug_into(Hooks& hooks) {
    hooks.components.add(told);
    hooks.phases.review.subscribe(this, &HealthReports::report);
  }

  void report() {
    if (zone.now.number % zone.rules.rate.per_second != 0) return;
    records::Envelope envelope;
    population.for_each_player([&](world::Row row) {
      Player& player = population.player_at(row);
      if (groups.party_of(player) == 0) return;
      const auto value = [&](world::StatId stat) {
        return static_cast<std::int32_t>(
            std::clamp<std::int64_t>(stats.value(player, stat), INT32_MIN, INT32_MAX));
      };
      const Told now{value(world::StatId::hp), value(world::StatId::max_hp),
                     zone.after(std::chrono::seconds(5))};
      if (now.hp == told[player].hp && now.max_hp == told[player].max_hp && zone.now < told[player].stale)
        return;
      told[player] = now;
      records::Healths::Health& health = *envelope.mutable_healths()->add_members();
      health.set_character(player.record->id());
      health.set_hp(now.hp);
      health.set_max_hp(now.max_hp);
    });
    if (!envelope.has_healths()) return;
    envelope.set_to(records::address::realm);
    envelope.mutable_healths()->set_map(zone.id.map);
    zone.output.envelopes.push_back(std::move(envelope));
  }
};

}  // namespace

void add_health_reports(Blueprint& blueprint) {
  blueprint.add_zone_system<HealthReports>();
}

}  // namespace passerby::sim
