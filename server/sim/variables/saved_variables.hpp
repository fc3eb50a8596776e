#pragma once

#include <deque>
#include <map>
#include <string>

#include "base/wide.hpp"
#include "sim/commits/committer.hpp"
#include "sim/scripting/scheduler.hpp"

namespace passerby::sim {

/// The zone's own saved variables, and its copy of the world's. Players carry theirs in their records.
class SavedVariables {
 public:
  using Table = std::map<std::string, records::ScriptValue>;

  SavedVariables(ZoneContext& zone, Committer& committer, Scheduler& scheduler)
      : zone_(zone), committer_(committer), scheduler_(scheduler), version_(zone.instance.world_version()) {}

  void recover(const records::Recovery& stored);

  [[nodiscard]] Table& of_zone() { return of_zone_; }
  [[nodiscard]] const Table& of_world() const { return of_world_; }

  /// Notes a run's change to a `world.` variable: an amount to add, or nothing for a `set`. It gives the sum
  /// of what this zone has added and its copy does not show yet, or nothing if a `set` is among those.
  std::optional<Wide> foresee(const std::string& name, std::optional<std::int64_t> amount,
                              script::Journal& journal);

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
  /// By variable, as `foresee` gives them.
  using Sums = std::map<std::string, std::optional<Wide>>;

  struct Batch {
    std::uint64_t sequence = 0;
    Sums sums;
  };

  void take_in(const records::WorldValues& values);
  void forget_answered_batches();
  void answer(std::uint64_t request, bool granted);

  ZoneContext& zone_;

  Committer& committer_;
  Scheduler& scheduler_;
  Table of_zone_;
  Table of_world_;
  records::WorldVersion version_;
  Sums unsent_;
  std::deque<Batch> unanswered_;
  records::WorldChanges queued_;
  /// The last queued change to each variable, unless a compare-and-set has come since.
  std::map<std::string, records::WorldChange*> mergeable_;
  /// By request. A task that ends takes itself out.
  std::map<std::uint64_t, Queue<Task>> swappers_;
};

}  // namespace passerby::sim
