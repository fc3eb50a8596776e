#include "sim/features/quests/quests.hpp"

#include <algorithm>

#include "base/refusal.hpp"
#include "protocol/snapshot_codec.hpp"
#include "sim/features/items/container.hpp"
#include "sim/features/quests/lockouts.hpp"

namespace passerby::sim {
namespace {

const records::Quest& entry_of(const Player& player, std::string_view key) {
  for (const records::Quest& quest : player.record->quests()) {
    if (quest.key() == key) return quest;
  }
  return records::Quest::default_instance();
}

std::int32_t progress_of(const Player& player, const records::Quest& quest, const Objective& objective) {
  if (objective.kind == Objective::Kind::collect)
    return static_cast<std::int32_t>(
        std::min<std::int64_t>(container::count(player.record->bag(), objective.target), objective.count));
  const std::string key = objective.key();
  for (const records::StateField& field : quest.progress()) {
    if (field.name() == key) return std::min(field.value(), objective.count);
  }
  return 0;
}

}  // namespace

void Quests::plug_into(Hooks& hooks) {
  outdated_.plug_into(hooks);
  hooks.players.arrived.subscribe([this](Player& player, const records::Admit&) { show(player); });
  hooks.players.welcomed_again.subscribe(this, &Quests::show);
  hooks.reload.done.subscribe([this](const Replaced&) {
    population_.for_each_player([this](world::Row row) { show(population_.player_at(row)); });
  });
  hooks.phases.publishing.subscribe(
      [this] { outdated_.drain(population_, [this](Player& player) { send_log(player); }); });
  hooks.commands.add(
      wire::ClientMessage::kAbandonQuest, Activity::tidy_up, Affects::sender,
      [this](const Command& command) { abandon(command.player, command.message.abandon_quest().quest()); });
}

Quests::State Quests::state_of(const Player& player, const QuestDefinition& quest) const {
  const records::Quest& entry = entry_of(player, quest.key);
  if (entry.active()) {
    const auto is_met = [&](const Objective& each) { return progress_of(player, entry, each) == each.count; };
    return std::ranges::all_of(quest.objectives, is_met) ? State::ready : State::active;
  }
  const auto locks_it = [&, name = quest.lockout()](const records::Lockout& each) {
    return each.name() == name && end_ahead(each);
  };
  if (entry.times_done() > 0 && (!quest.repeat || std::ranges::any_of(player.record->lockouts(), locks_it)))
    return State::done;
  const bool is_open =
      std::ranges::all_of(quest.after,
                          [&](const std::string& key) { return entry_of(player, key).times_done() > 0; }) &&
      std::ranges::all_of(quest.requirements,
                          [&](const auto& each) { return stats_.value(player, each.first) >= each.second; });
  return is_open ? State::available : State::locked;
}

void Quests::credit(Player& player, Objective::Kind kind, std::string_view target) {
  for (records::Quest& entry : *player.record->mutable_quests()) {
    const QuestDefinition* quest =
        entry.active() ? zone_.content().find<QuestDefinition>(entry.key()) : nullptr;
    if (quest == nullptr) continue;
    for (const Objective& objective : quest->objectives) {
      if (objective.kind == kind && objective.target == target && advance(entry, objective, 1))
        note_change(player);
    }
  }
}

bool Quests::advance(records::Quest& quest, const Objective& objective, std::int64_t by) {
  const std::string key = objective.key();
  auto& progress = *quest.mutable_progress();
  const auto found =
      std::find_if(progress.begin(), progress.end(), [&](const auto& each) { return each.name() == key; });
  records::StateField& field = found != progress.end() ? *found : *progress.Add();
  const std::int32_t before = field.value();
  field.set_name(key);
  const auto after = static_cast<std::int32_t>(std::clamp<std::int64_t>(
      std::min(before, objective.count) + std::clamp<std::int64_t>(by, INT32_MIN, INT32_MAX), 0,
      objective.count));
  // Progress beyond a count that an edit has lowered is kept, since the edit may be undone.
  field.set_value(by < 0 ? after : std::max(before, after));
  return field.value() != before;
}

records::Quest& Quests::entry_for(Player& player, const std::string& key) {
  for (records::Quest& quest : *player.record->mutable_quests()) {
    if (quest.key() == key) return quest;
  }
  records::Quest& added = *player.record->add_quests();
  added.set_key(key);
  return added;
}

void Quests::edit_within(script::Journal& journal, Player& player) {
  auto before = std::make_unique<records::Character>();
  *before->mutable_quests() = player.record->quests();
  *before->mutable_lockouts() = player.record->lockouts();
  journal.on_undo([&record = *player.record, before = std::move(before)] {
    record.mutable_quests()->Swap(before->mutable_quests());
    record.mutable_lockouts()->Swap(before->mutable_lockouts());
  });
  journal.on_commit([this, &player] { note_change(player); });
}

void Quests::abandon(Player& player, const std::string& key) {
  if (!entry_of(player, key).active()) throw Refusal("unknown_quest", phrase("You are not on that quest."));
  records::Quest& entry = entry_for(player, key);
  entry.set_active(false);
  entry.clear_progress();
  note_change(player);
}

void Quests::on_bag_changed(Player& player) {
  const auto& all = player.record->quests();
  if (std::any_of(all.begin(), all.end(), std::mem_fn(&records::Quest::active))) show(player);
}

void Quests::show(Player& player) {
  if (zone_.content().table(QuestDefinition::category).empty() && player.record->lockouts().empty() &&
      player.record->quests().empty())
    return;
  outdated_.add(player);
}

std::optional<std::chrono::seconds> Quests::end_ahead(const records::Lockout& lockout) const {
  const std::string_view name = lockout.name();
  const QuestDefinition* quest =
      name.starts_with(QuestDefinition::lockout_prefix)
          ? zone_.content().find<QuestDefinition>(name.substr(QuestDefinition::lockout_prefix.size()))
          : nullptr;
  const std::chrono::seconds end = quest != nullptr && quest->repeat
                                       ? end_of(lockout, *quest->repeat, calendar_)
                                       : end_of(lockout, calendar_);
  return end > calendar_.utc().time_since_epoch() ? std::optional(end) : std::nullopt;
}

void Quests::send_log(Player& player) {
  wire::ServerMessage message;
  describe(player, *message.mutable_quests());
  saves_.tell_state(player, message);
}

void Quests::note_change(Player& player) {
  saves_.mark_unsaved(player);
  outdated_.add(player);
}

namespace {

wire::Whereabouts on_wire(const Whereabouts& where, const Content& content, Language language) {
  wire::Whereabouts shown;
  shown.set_zone(where.map);
  shown.set_name(content.render(phrase(where.spot), language));
  shown.set_x(wire::snapshot::to_tiles(where.position.x));
  shown.set_y(wire::snapshot::to_tiles(where.position.y));
  return shown;
}

/// A stat that the player is never shown stays a secret here too.
void describe_rewards(const QuestDefinition& quest, const Content& content, wire::Quest& shown) {
  for (const auto& [item, count] : quest.reward_items) {
    wire::Selection& listed = *shown.mutable_rewards()->add_items();
    listed.set_item(item);
    listed.set_count(count);
  }
  for (const auto& [stat, amount] : quest.reward_stats) {
    if (content.stat(stat).shown == world::StatDefinition::Shown::nobody) continue;
    wire::Stat& listed = *shown.mutable_rewards()->add_stats();
    listed.set_name(content.stat(stat).key);
    listed.set_value(static_cast<double>(amount));
  }
}

}  // namespace

void Quests::describe(const Player& player, wire::QuestLog& log) const {
  for (const records::Quest& entry : player.record->quests()) {
    const QuestDefinition* quest = zone_.content().find<QuestDefinition>(entry.key());
    if (quest != nullptr && entry.times_done() > 0) log.add_done(entry.key());
    if (quest == nullptr || !entry.active()) continue;
    wire::Quest& shown = *log.add_active();
    shown.set_key(quest->key);
    shown.set_name(zone_.content().render(phrase(quest->name), player.language));
    shown.set_text(zone_.content().render(phrase(quest->text), player.language));
    shown.set_ready(state_of(player, *quest) == State::ready);
    for (const Objective& objective : quest->objectives) {
      wire::Objective& line = *shown.add_objectives();
      line.mutable_kind()->assign(objective.kind_name());
      line.set_target(objective.target);
      line.set_text(zone_.content().render(objective.wording(zone_.content()), player.language));
      line.set_have(progress_of(player, entry, objective));
      line.set_need(objective.count);
      if (objective.where)
        *line.mutable_where() = on_wire(*objective.where, zone_.content(), player.language);
    }
    describe_rewards(*quest, zone_.content(), shown);
    if (quest->hand_in) *shown.mutable_hand_in() = on_wire(*quest->hand_in, zone_.content(), player.language);
  }
  for (const records::Lockout& lockout : player.record->lockouts()) {
    const std::optional<std::chrono::seconds> end = end_ahead(lockout);
    if (!end) continue;
    wire::Lockout& shown = *log.add_lockouts();
    shown.set_of_quest(lockout.name().starts_with(QuestDefinition::lockout_prefix));
    shown.set_name(lockout.name().substr(shown.of_quest() ? QuestDefinition::lockout_prefix.size() : 0));
    shown.set_until(static_cast<double>(end->count()));
  }
}

}  // namespace passerby::sim
