#include "sim/features/variables/world_variables.hpp"

#include <fmt/core.h>
#include "sim/core/scripting/packed_value.hpp"

namespace passerby::sim {
namespace {

constexpr std::chrono::milliseconds repair_interval{500};

}  // namespace

void WorldVariables::plug_into(RealmHooks& hooks) {
  using Envelope = records::Envelope;
  hooks.starting.subscribe(this, &WorldVariables::recover);
  hooks.reloaded.subscribe(this, &WorldVariables::on_reload);
  hooks.committing.subscribe(this, &WorldVariables::tell_zones);
  hooks.envelopes[Envelope::kOpened].subscribe(
      [this](const Envelope& envelope) { on_opened(envelope.from()); });
  hooks.envelopes[Envelope::kWorldChanges].subscribe(
      [this](const Envelope& envelope) { apply(envelope.from(), envelope.world_changes()); });
  hooks.envelopes[Envelope::kWorldVersion].subscribe(
      [this](const Envelope& envelope) { on_version(envelope.from(), envelope.world_version()); });
}

void WorldVariables::recover(const records::Recovery& stored) {
  version_ = stored.world().empty() ? 0 : 1;
  for (const records::Variable& variable : stored.world())
    variables_[variable.name()] = {variable.value(), version_};
  for (const auto& [name, map] : content_->maps) follow(records::address::zone(name));
  follow_renames();
}

void WorldVariables::follow_renames() {
  apply_renames(content_->renames.variables_of("world"), variables_,
                [this](const std::string& old, const std::string& now) {
                  committer_.erase(records::variable_key_prefix + old);
                  changed_.erase(old);
                  if (now.empty()) return;
                  variables_.at(now).version = version_ + 1;
                  changed_.insert(now);
                });
}

void WorldVariables::on_reload(const Content& old) {
  follow_renames();
  for (const auto& [name, map] : content_->maps) {
    if (!old.maps.contains(name)) follow(records::address::zone(name));
  }
  for (const auto& [name, map] : old.maps) {
    if (!content_->maps.contains(name)) unfollow(records::address::zone(name));
  }
}

void WorldVariables::apply(const std::string& from, const records::WorldChanges& changes) {
  for (records::WorldChange change : changes.changes()) {
    // It may have been on its way during the reload.
    if (const std::string* now = find_in(content_->renames.variables_of("world"), change.name());
        now != nullptr && !now->empty())
      change.set_name(*now);
    const std::optional<records::ScriptValue> result = result_of(from, change);
    if (change.has_expected())
      result ? answers_[from].add_granted(change.request()) : answers_[from].add_denied(change.request());
    if (!result) continue;
    variables_[change.name()] = {*result, version_ + 1};
    changed_.insert(change.name());
  }
}

void WorldVariables::follow(const std::string& address, records::Furnish& order) {
  records::WorldValues all = changes_since(0);
  order.mutable_world()->Swap(all.mutable_variables());
  *order.mutable_world_version() = all.version();
  followers_[address] = {version_, version_};
}

void WorldVariables::on_version(const std::string& from, const records::WorldVersion& version) {
  may_be_behind_ = true;
  if (const auto follower = followers_.find(from); follower != followers_.end())
    follower->second.has = version.epoch() == committer_.epoch() ? version.number() : 0;
}

void WorldVariables::on_opened(const std::string& from) {
  if (followers_.contains(from)) follow(from);
}

void WorldVariables::tell_zones(Tick now) {
  const bool has_changed = !changed_.empty();
  version_ += has_changed ? 1 : 0;
  for (const std::string& name : std::exchange(changed_, {}))
    committer_.put(records::entry_for(name, variables_.at(name).value));

  // A fiber that has its answer must also see the values that led to it.
  for (auto& [address, answer] : std::exchange(answers_, {})) {
    const auto follower = followers_.find(address);
    records::Envelope envelope = records::envelope_to(address);
    answer.MergeFrom(changes_since(follower == followers_.end() ? 0 : follower->second.has));
    *envelope.mutable_world_values() = std::move(answer);
    committer_.send(std::move(envelope));
  }

  if (!std::exchange(may_be_behind_, false) && !has_changed) return;
  std::map<std::uint64_t, records::WorldValues> news_since;
  for (auto& [address, follower] : followers_) {
    if (follower.has == version_) continue;
    may_be_behind_ = true;
    std::uint64_t since = std::exchange(follower.sent, version_);
    if (now >= follower.next_repair) {
      since = follower.has;
      follower.next_repair = now + content_->rules.rate.covering(repair_interval);
    }
    if (since == version_) continue;
    if (!news_since.contains(since)) news_since[since] = changes_since(since);
    records::Envelope envelope = records::envelope_to(address);
    *envelope.mutable_world_values() = news_since[since];
    has_changed ? committer_.send_once_stored(std::move(envelope))
                : output_.envelopes.push_back(std::move(envelope));
  }
}

std::optional<records::ScriptValue> WorldVariables::result_of(const std::string& from,
                                                              const records::WorldChange& change) {
  const auto found = variables_.find(change.name());
  records::ScriptValue value = found == variables_.end() ? change.initial() : found->second.value;
  if (change.has_expected() && to_literal(change.expected()) != to_literal(value)) return std::nullopt;
  if (change.has_set()) return change.set();

  const bool is_a_number = value.value_case() <= records::ScriptValue::kInteger;
  std::int64_t sum = 0;
  if (is_a_number && !__builtin_add_overflow(value.integer(), change.add(), &sum)) {
    value.set_integer(sum);
    return value;
  }
  output_.log.push_back(
      {LogLine::Kind::fault,
       fmt::format("{}: error: {} is not added to world.{}, which another change has made {} ({})",
                   change.origin(), change.add(), change.name(),
                   is_a_number ? fmt::format("{}: the sum would overflow", value.integer()) : "no number",
                   from)});
  return std::nullopt;
}

records::WorldValues WorldVariables::changes_since(std::uint64_t version) const {
  records::WorldValues news;
  news.mutable_version()->set_epoch(committer_.epoch());
  news.mutable_version()->set_number(version_);
  news.set_since(version);
  for (const auto& [name, variable] : variables_) {
    if (variable.version > version)
      *news.add_variables() = records::entry_for(name, variable.value).variable();
  }
  return news;
}

}  // namespace passerby::sim
