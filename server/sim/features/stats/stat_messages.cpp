#include "sim/features/stats/stat_messages.hpp"

#include <algorithm>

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

wire::Countdown& fill_countdown(wire::Countdown& countdown, std::string_view name, Tick ends) {
  countdown.mutable_name()->assign(name);
  countdown.set_until(static_cast<std::uint32_t>(ends.number));
  return countdown;
}

}  // namespace

std::int32_t saturated(std::int64_t number) {
  return static_cast<std::int32_t>(std::clamp<std::int64_t>(number, INT32_MIN, INT32_MAX));
}

void StatMessages::plug_into(Hooks& hooks) {
  outdated_.plug_into(hooks);
  stats_.changed.subscribe(&outdated_, &PlayerSet::add);
  hooks.players.welcomed_again.subscribe(&outdated_, &PlayerSet::add);
  hooks.phases.publishing.subscribe(
      [this] { outdated_.drain(population_, [this](Player& player) { send_sheet(player); }); });
  hooks.describing.subscribe([this](const world::ObjectHead& object, wire::Entity& entity) {
    if (population_.marks_of(object).has_team)
      describe_vitals(static_cast<const Character&>(object), *entity.mutable_vitals());
  });
}

void StatMessages::describe_vitals(const Character& character, wire::Vitals& vitals) const {
  const StatBlock& block = stats_.of(character);
  vitals.Clear();
  vitals.set_hp(saturated(stats_.value(character, world::StatId::hp)));
  vitals.set_max_hp(saturated(stats_.value(character, world::StatId::max_hp)));
  if (block.team.view() != players_team) vitals.mutable_team()->assign(block.team.view());
  vitals.set_dead(population_.marks_of(character).dead);
  for (const Status& status : block.statuses) vitals.add_statuses(status.definition->key);
  list_stats(character, Shown::all, stats_, zone_.content(), *vitals.mutable_stats());
}

void StatMessages::describe_sheet(const Player& player, wire::Sheet& sheet) const {
  list_stats(player, Shown::owner, stats_, zone_.content(), *sheet.mutable_stats());
  for (const Status& status : stats_.of(player).statuses)
    fill_countdown(*sheet.add_statuses(), status.definition->key, status.ends)
        .set_stacks(status.stacks_in_effect());
  for (const Cooldown& cooldown : stats_.of(player).cooldowns)
    fill_countdown(*sheet.add_cooldowns(), cooldown.name.view(), cooldown.due);
  describing_sheet.raise(player, sheet);
}

void StatMessages::send_sheet(Player& player) {
  message_.mutable_sheet()->Clear();
  describe_sheet(player, *message_.mutable_sheet());
  saves_.tell_state(player, message_);
}

}  // namespace passerby::sim
