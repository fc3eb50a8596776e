#include "sim/stats/stat_messages.hpp"

#include <algorithm>

#include "sim/systems.hpp"

namespace passerby::sim {
namespace {

using Shown = world::StatDefinition::Shown;

void list_stats(const Character& character, Shown at_least, const Stats& stats, const Content& content,
                google::protobuf::RepeatedPtrField<wire::Stat>& list) {
  for_each_stat(content, [&](world::StatId stat, const world::StatDefinition& definition) {
    if (definition.shown < at_least) return;
    wire::Stat& listed = *list.Add();
    listed.set_name(definition.key);
    listed.set_value(static_cast<double>(stats.value(character, stat)));
  });
}

wire::Countdown& describe(wire::Countdown& countdown, std::string_view name, Tick ends) {
  countdown.mutable_name()->assign(name);
  countdown.set_until(static_cast<std::uint32_t>(ends.number));
  return countdown;
}

void describe_sheet(const Systems& systems, const Player& player, wire::Sheet& sheet) {
  const Content& content = systems.zone.content();
  list_stats(player, Shown::owner, systems.stats, content, *sheet.mutable_stats());
  for (const Status& status : player.standing.statuses)
    describe(*sheet.add_statuses(), status.definition->key, status.ends)
        .set_stacks(status.stacks_in_effect());
  for (const Cooldown& cooldown : player.standing.cooldowns)
    describe(*sheet.add_cooldowns(), cooldown.name.view(), cooldown.due);
  for (const auto& [key, skill] : content.skills) {
    if (skill.is_for_players && systems.skills.has_mastered(player, skill)) sheet.add_skills(key);
  }
}

}  // namespace

std::int32_t saturated(std::int64_t number) {
  return static_cast<std::int32_t>(std::clamp<std::int64_t>(number, INT32_MIN, INT32_MAX));
}

void describe_vitals(const Character& character, world::Marks marks, const Stats& stats,
                     const Content& content, wire::Vitals& vitals) {
  vitals.Clear();
  vitals.set_hp(saturated(stats.value(character, world::StatId::hp)));
  vitals.set_max_hp(saturated(stats.value(character, world::StatId::max_hp)));
  if (const std::string_view team = character.standing.team.view(); team != players_team)
    vitals.mutable_team()->assign(team);
  vitals.set_dead(marks.dead);
  for (const Status& status : character.standing.statuses) vitals.add_statuses(status.definition->key);
  list_stats(character, Shown::all, stats, content, *vitals.mutable_stats());
}

void send_sheets(Systems& systems) {
  std::vector<ObjectId>& changed = systems.stats.changed_players();
  if (changed.empty()) return;
  wire::ServerMessage message;
  for (const ObjectId id : changed) {
    Player* player = as<Player>(systems.population.find(id));
    if (player == nullptr) continue;
    player->wants_sheet = false;
    message.mutable_sheet()->Clear();
    describe_sheet(systems, *player, *message.mutable_sheet());
    systems.commits.tell_state(*player, message);
  }
  changed.clear();
}

}  // namespace passerby::sim
