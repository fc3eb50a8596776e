#include "sim/realm/world_variables.hpp"

#include <fmt/core.h>

namespace passerby::sim {

WorldVariables::WorldVariables(const ContentRef& content, const records::Recovery& stored,
                               Committer& committer, RealmOutput& output)
    : content_(content), committer_(committer), output_(output) {
  for (const records::Variable& variable : stored.world()) values_[variable.name()] = variable.value();
}

void WorldVariables::apply(const std::string& from, const records::WorldChanges& changes) {
  for (const records::WorldChange& change : changes.changes()) {
    const std::optional<records::ScriptValue> result = result_of(change);
    if (change.has_expected())
      result ? answers_[from].add_granted(change.request()) : answers_[from].add_denied(change.request());
    if (!result) continue;
    values_[change.name()] = *result;
    changed_.insert(change.name());
  }
}

void WorldVariables::brief(const std::string& zone) {
  records::Envelope envelope = records::envelope_to(records::address::zone(zone));
  list(*envelope.mutable_world_values()->mutable_variables());
  if (!values_.empty()) committer_.send(std::move(envelope));
}

void WorldVariables::list(google::protobuf::RepeatedPtrField<records::Variable>& variables) const {
  for (const auto& [name, value] : values_) *variables.Add() = records::entry_for(name, value).variable();
}

void WorldVariables::follow(const std::string& room, bool follows) {
  if (follows) {
    rooms_.insert(room);
  } else {
    rooms_.erase(room);
  }
}

void WorldVariables::tell_zones() {
  if (changed_.empty() && answers_.empty()) return;
  records::WorldValues news;
  for (const std::string& name : changed_) {
    const records::Entry entry = records::entry_for(name, values_.at(name));
    committer_.put(entry);
    *news.add_variables() = entry.variable();
  }
  const auto tell = [&](const std::string& address) {
    records::Envelope envelope = records::envelope_to(address);
    if (changed_.empty() && !answers_.contains(envelope.to())) return;
    *envelope.mutable_world_values() = news;
    envelope.mutable_world_values()->MergeFrom(answers_[address]);
    answers_.erase(address);
    committer_.send(std::move(envelope));
  };
  for (const auto& [name, map] : content_->maps) tell(records::address::zone(name));
  for (const std::string& room : rooms_) tell(records::address::zone(room));
  // In a cluster, a zone whose map only another node has may be waiting too.
  while (!answers_.empty()) tell(std::string(answers_.begin()->first));
  changed_.clear();
}

std::optional<records::ScriptValue> WorldVariables::result_of(const records::WorldChange& change) {
  const auto found = values_.find(change.name());
  records::ScriptValue value = found == values_.end() ? change.initial() : found->second;
  if (change.has_expected() && change.expected().SerializeAsString() != value.SerializeAsString())
    return std::nullopt;
  if (change.has_set()) return change.set();
  std::int64_t sum = 0;
  if (value.has_text() || value.has_list() || __builtin_add_overflow(value.integer(), change.add(), &sum)) {
    output_.log.push_back({LogLine::Kind::warning,
                           fmt::format("{} is not added to world.{}: it is no number, or would overflow",
                                       change.add(), change.name())});
    return std::nullopt;
  }
  value.set_integer(sum);
  return value;
}

}  // namespace passerby::sim
