#include "sim/features/variables/saved_variables.hpp"

#include "base/state_hash.hpp"

namespace passerby::sim {
namespace {

/// False if the two cannot be told as one.
bool merge(records::WorldChange& earlier, const records::WorldChange& later) {
  if (later.has_set()) {
    earlier = later;
    return true;
  }
  std::int64_t sum = 0;
  if (earlier.set().value_case() > records::ScriptValue::kInteger ||
      __builtin_add_overflow(earlier.has_add() ? earlier.add() : earlier.set().integer(), later.add(),
                             &sum)) {
    return false;
  }
  if (earlier.has_add()) {
    earlier.set_add(sum);
  } else {
    earlier.mutable_set()->set_integer(sum);
  }
  return true;
}

}  // namespace

void SavedVariables::plug_into(Hooks& hooks) {
  hooks.starting.subscribe(this, &SavedVariables::recover);
  hooks.reload.rebinding.subscribe([this](const Replaced&) { follow_renames(); });
  hooks.phases.committing.subscribe(this, &SavedVariables::send_world_changes);
  hooks.envelopes[records::Envelope::kWorldValues].subscribe(
      [this](const records::Envelope& envelope) { receive(envelope.world_values()); });
}

void SavedVariables::recover(const records::Recovery& stored) {
  for (const records::Entry& entry : stored.entries()) {
    if (entry.has_variable()) of_zone_[entry.variable().name()] = entry.variable().value();
  }
  for (const records::Variable& variable : stored.world()) of_world_[variable.name()] = variable.value();
  follow_renames();
}

void SavedVariables::follow_renames() {
  const Renames& renames = zone_.content().renames;
  apply_renames(renames.variables_of("world"), of_world_, [](const std::string&, const std::string&) {});
  apply_renames(renames.variables_of("zone"), of_zone_,
                [this](const std::string& old, const std::string& now) {
                  committer_.erase(records::variable_key_prefix + old);
                  if (!now.empty()) note_change(now);
                });
}

std::optional<Wide> SavedVariables::foresee(const std::string& name, std::optional<std::int64_t> amount,
                                            script::Journal& journal) {
  const auto plus = [](std::optional<Wide> one, std::optional<Wide> other) {
    return one && other ? std::optional(*one + *other) : std::nullopt;
  };
  std::optional<Wide>& unsent = unsent_.try_emplace(name, 0).first->second;
  journal.on_undo([&unsent, old = std::make_unique<std::optional<Wide>>(unsent)] { unsent = *old; });
  std::optional<Wide> sum = unsent = plus(unsent, amount);
  forget_answered_batches();
  for (const Batch& batch : unanswered_) {
    if (const auto sent = batch.sums.find(name); sent != batch.sums.end()) sum = plus(sum, sent->second);
  }
  return sum;
}

void SavedVariables::forget_answered_batches() {
  while (!unanswered_.empty() &&
         committer_.has_receipt(records::address::realm, unanswered_.front().sequence))
    unanswered_.pop_front();
}

void SavedVariables::change_world(records::WorldChange change) {
  records::WorldChange*& last = mergeable_[change.name()];
  if (last != nullptr && merge(*last, change)) return;
  last = queued_.add_changes();
  *last = std::move(change);
}

void SavedVariables::swap_in_world(records::WorldChange change, Task& task) {
  mergeable_.erase(change.name());
  change.set_request(raw(requests_.open(after_swap_(), &task)));
  *queued_.add_changes() = std::move(change);
}

void SavedVariables::on_swapped(const records::Answer& answer, Task* fiber) {
  if (fiber == nullptr) return;
  fiber->fulfilled = answer.has_number();
  scheduler_.wake(*fiber);
}

void SavedVariables::checkpoint(Archive& archive) {
  archive(of_zone_, of_world_, version_, unsent_, unanswered_, queued_);
  for (const records::WorldChange& change : queued_.changes()) archive.enrol(&change);
  archive(mergeable_);
}

void SavedVariables::send_world_changes() {
  if (queued_.changes().empty()) return;
  records::Envelope envelope = records::envelope_to(records::address::realm);
  *envelope.mutable_world_changes() = std::exchange(queued_, {});
  mergeable_.clear();
  forget_answered_batches();
  unanswered_.push_back({committer_.send(std::move(envelope)), std::exchange(unsent_, {})});
}

void SavedVariables::receive(const records::WorldValues& values) {
  take_in(values);
  for (const std::uint64_t request : values.granted()) requests_.answer(RequestId{request}, 1);
  for (const std::uint64_t request : values.denied()) requests_.answer(RequestId{request}, std::nullopt);

  records::Envelope& reply =
      zone_.output.envelopes.emplace_back(records::envelope_to(records::address::realm));
  reply.set_from(committer_.address());
  *reply.mutable_world_version() = version_;
}

/// News may come late, twice or not at all. After a gap, the realm sends what is missing.
void SavedVariables::take_in(const records::WorldValues& values) {
  const records::WorldVersion& offered = values.version();
  const std::uint64_t had = offered.epoch() == version_.epoch() ? version_.number() : 0;
  if (offered.epoch() < version_.epoch() || offered.number() <= had || values.since() > had) return;
  version_ = offered;
  for (const records::Variable& variable : values.variables()) of_world_[variable.name()] = variable.value();
}

}  // namespace passerby::sim
