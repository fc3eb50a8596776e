#include "sim/variables/saved_variables.hpp"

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
  if (earlier.set().has_text() || earlier.set().has_list() ||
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

void SavedVariables::recover(const records::Recovery& stored) {
  for (const records::Entry& entry : stored.entries()) {
    if (entry.has_variable()) of_zone_[entry.variable().name()] = entry.variable().value();
  }
  for (const records::Variable& variable : stored.world()) of_world_[variable.name()] = variable.value();
}

void SavedVariables::change_world(records::WorldChange change) {
  records::WorldChange*& last = mergeable_[change.name()];
  if (last != nullptr && merge(*last, change)) return;
  last = queued_.add_changes();
  *last = std::move(change);
}

void SavedVariables::swap_in_world(records::WorldChange change, Task& task) {
  mergeable_.erase(change.name());
  change.set_request(committer_.new_id());
  swappers_[change.request()].push_back(task);
  *queued_.add_changes() = std::move(change);
}

void SavedVariables::send_world_changes() {
  if (queued_.changes().empty()) return;
  records::Envelope envelope = records::envelope_to(records::address::realm);
  *envelope.mutable_world_changes() = std::exchange(queued_, {});
  mergeable_.clear();
  committer_.send(std::move(envelope));
}

void SavedVariables::receive(const records::WorldValues& values) {
  for (const records::Variable& variable : values.variables()) of_world_[variable.name()] = variable.value();
  for (const std::uint64_t request : values.granted()) answer(request, true);
  for (const std::uint64_t request : values.denied()) answer(request, false);
}

void SavedVariables::add_to(StateHash& hash) const {
  for (const Table* table : {&of_zone_, &of_world_}) {
    for (const auto& [name, value] : *table) hash.add(name, value.SerializeAsString());
  }
}

void SavedVariables::answer(std::uint64_t request, bool granted) {
  // A request from before a restart has nobody waiting.
  swappers_[request].clear_and_dispose([&](Task* task) {
    task->fulfilled = granted;
    scheduler_.wake(*task);
  });
  swappers_.erase(request);
}

}  // namespace passerby::sim
