#pragma once

#include <map>
#include <vector>

#include "sim/core/checkpoint/archive.hpp"
#include "sim/core/commits/committer.hpp"
#include "sim/core/scripting/scheduler.hpp"

namespace passerby::sim {

class Run;

struct Recipients {
  enum class Kind : std::uint8_t { player, view, zone, world };

  /// The `Source`'s.
  static Recipients player() { return {Kind::player}; }
  static Recipients in_view_of(Vec point) { return {Kind::view, point}; }

  Kind kind;
  Vec point;
};

/// The fiber's player at the statement that sends a message. Null if it has none.
using Source = Player*;

/// Sends what scripts say and show. While something that the fiber's player has gained or lost is not stored,
/// a message waits until it is, so that nobody is told of a reward that a crash could take back.
class Dispatcher {
 public:
  Dispatcher(ZoneContext& zone, const Population& population, Audience& audience, const Overflow& overflow,
             const Committer& committer, const Scheduler& scheduler)
      : zone_(zone),
        population_(population),
        audience_(audience),
        overflow_(overflow),
        committer_(committer),
        scheduler_(scheduler) {}

  /// For an instruction that will send so many bytes, to all in view or to the player alone. Each throws
  /// `Fault` if too many wait already.
  [[nodiscard]] Source prepare(Run& run, std::size_t bytes) const;
  [[nodiscard]] Source prepare_personal(Run& run, std::size_t bytes) const;

  /// For the very end of a run, when all that it has changed is known. Its instigator pays for what others
  /// get.
  void send(Source source, Recipients recipients, const wire::ServerMessage& message,
            const Glosses& glosses = {});

  void send_page(Player& player, const wire::ServerMessage& page) {
    dispatch(&player, Recipients::player(), page);
  }

  /// For a message that tells of nothing, and waits only behind others.
  void send_in_turn(Player& player, const wire::ServerMessage& message);

  /// After a commit is stored.
  void release();

  [[nodiscard]] auto state() const { return std::tie(held_); }
  void checkpoint(Archive& archive) { archive(state(), held_bytes_); }

 private:
  struct Held {
    ObjectId player;
    ConnectionId connection;
    Recipients recipients;
    wire::ServerMessage message;
    Glosses glosses;
  };

  /// Whose gains a message may speak of: the source's, or those of the players behind the fiber.
  [[nodiscard]] std::array<Player*, 3> concerned(const Task& task, Source source) const;
  void dispatch(Source source, Recipients recipients, const wire::ServerMessage& message,
                const Glosses& glosses = {});
  void deliver(Player* player, Recipients recipients, const wire::ServerMessage& message,
               const Glosses& glosses = {});

  ZoneContext& zone_;
  const Population& population_;
  Audience& audience_;
  const Overflow& overflow_;
  const Committer& committer_;
  const Scheduler& scheduler_;
  std::map<CommitNumber, std::vector<Held>> held_;
  /// By player.
  std::map<ObjectId, std::size_t> held_bytes_;
};

}  // namespace passerby::sim
