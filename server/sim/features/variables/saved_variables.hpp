#pragma once

#include <deque>
#include <map>
#include <string>

#include "base/wide.hpp"
#include "sim/core/checkpoint/archive.hpp"
#include "sim/core/commits/continuation.hpp"
#include "sim/core/commits/player_saves.hpp"
#include "sim/core/commits/requests.hpp"
#include "sim/core/scripting/scheduler.hpp"

namespace passerby::sim {

/// The zone's own saved variables, and its copy of the world's. Players carry theirs in their records.
class SavedVariables {
 public:
  using Table = std::map<std::string, records::ScriptValue>;

  SavedVariables(ZoneContext& zone, Committer& committer, Scheduler& scheduler, Requests& requests,
                 PlayerSaves& saves)
      : zone_(zone),
        committer_(committer),
        scheduler_(scheduler),
        requests_(requests),
        saves_(saves),
        version_(zone.furnishing.world_version()) {}

  void plug_into(Hooks& hooks);

  [[nodiscard]] Table& of_zone() { return of_zone_; }
  /// Each has the change stored with the next commit. An instance's own variables end with it.
  void note_change(Player& carrier) { saves_.mark_unsaved(carrier); }
  void note_change(const std::string& name) {
    if (zone_.has_lasting_state()) committer_.put(records::entry_for(name, of_zone_.at(name)));
  }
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

  [[nodiscard]] auto state() const {
    return std::tuple_cat(std::tie(of_zone_, of_world_, version_, queued_), std::tuple(unanswered_.size()));
  }
  void checkpoint(Archive& archive);

 private:
  /// By variable, as `foresee` gives them.
  using Sums = std::map<std::string, std::optional<Wide>>;

  struct Batch {
    std::uint64_t sequence = 0;
    Sums sums;
  };

  void recover(const records::Recovery& stored);
  void follow_renames();
  /// Just before a commit is cut, so that the changes leave with the runs that made them.
  void send_world_changes();
  void receive(const records::WorldValues& values);
  void take_in(const records::WorldValues& values);
  void forget_answered_batches();
  void on_swapped(const records::Answer& answer, Task* fiber);

  ZoneContext& zone_;

  Committer& committer_;
  Scheduler& scheduler_;
  Requests& requests_;
  PlayerSaves& saves_;
  Table of_zone_;
  Table of_world_;
  records::WorldVersion version_;
  Sums unsent_;
  std::deque<Batch> unanswered_;
  records::WorldChanges queued_;
  /// The last queued change to each variable, unless a compare-and-set has come since.
  std::map<std::string, records::WorldChange*> mergeable_;
  Continuation<> after_swap_{requests_, std::bind_front(&SavedVariables::on_swapped, this)};
};

}  // namespace passerby::sim
