#pragma once

#include <map>
#include <string>

#include "sim/commits/committer.hpp"
#include "sim/scripting/scheduler.hpp"

namespace passerby::sim {

/// The zone's own saved variables, and its copy of the world's. Players carry theirs in their records.
class SavedVariables {
 public:
  using Table = std::map<std::string, records::ScriptValue>;

  SavedVariables(Committer& committer, Scheduler& scheduler) : committer_(committer), scheduler_(scheduler) {}

  void recover(const records::Recovery& stored);

  [[nodiscard]] Table& of_zone() { return of_zone_; }
  [[nodiscard]] const Table& of_world() const { return of_world_; }

  /// Queues a `set` or an `add` for the realm. It is merged with the last one for the same variable, so
  /// the queue does not grow while the store is away.
  void change_world(records::WorldChange change);
  /// Queues a compare-and-set. The task is woken by the answer.
  void swap_in_world(records::WorldChange change, Task& task);

  /// Just before a commit is cut, so that the changes leave with the runs that made them.
  void send_world_changes();
  void receive(const records::WorldValues& values);

  void add_to(StateHash& hash) const;

 private:
  void answer(std::uint64_t request, bool granted);

  Committer& committer_;
  Scheduler& scheduler_;
  Table of_zone_;
  Table of_world_;
  records::WorldChanges queued_;
  /// The last queued change to each variable, unless a compare-and-set has come since.
  std::map<std::string, records::WorldChange*> mergeable_;
  /// By request. A task that ends takes itself out.
  std::map<std::uint64_t, Queue<Task>> swappers_;
};

}  // namespace passerby::sim
