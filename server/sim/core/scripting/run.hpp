#pragma once

#include <optional>
#include <span>
#include <vector>

#include "script/vm/call.hpp"
#include "script/vm/host.hpp"
#include "sim/core/objects/objects.hpp"
#include "sim/core/systems.hpp"

namespace passerby::sim {

class Audience;
class FaultLog;
class Population;
class ZoneContext;

/// The zone, as the instructions of a running fiber see it. Its members throw `script::Fault`.
///
/// A **run** lasts from a fiber's waking to its next wait, and no other happens meanwhile. It is whole or
/// absent: what it writes has a way back in the journal, and what goes outward waits there for its end.
class Run : public script::Host {
 public:
  /// The weight of an instruction that makes an object, a message or a plan to move.
  static constexpr std::size_t heavy = 100;

  static constexpr const char* no_such_name = "nothing in this zone has that name";

  Run(ZoneContext& zone, Population& population, Audience& audience, FaultLog& faults,
      const Systems& systems);

  [[nodiscard]] ZoneContext& zone() const { return zone_; }

  [[nodiscard]] world::ObjectHead& object(ObjectId id) const;
  /// For reading a property. That also works on this object, and on one that was just killed, after they are
  /// gone.
  [[nodiscard]] world::ObjectHead& remains(ObjectId id) const;
  /// An item is a fault.
  [[nodiscard]] Character& character(ObjectId id) const;
  /// For an optional operand that names who is behind something. It is this object if it is left out, and
  /// null if it is gone or 0.
  [[nodiscard]] Character* source(const script::Call& call, std::size_t index) const;
  [[nodiscard]] ObjectId self_id() const { return task->owner->id; }
  [[nodiscard]] Character& self() const { return static_cast<Character&>(object(self_id())); }
  /// Any other object is a fault.
  [[nodiscard]] Npc& self_as_npc() const;
  [[nodiscard]] Player& player() const { return static_cast<Player&>(object(task->player)); }
  [[nodiscard]] Vec here() const;
  /// What a reference refers to, or all NPCs and items that have a name. It is valid until the next call.
  [[nodiscard]] std::span<world::ObjectHead* const> targets(const script::Value& reference_or_name);
  /// Those of an optional operand, which is this object if it is left out.
  [[nodiscard]] std::span<world::ObjectHead* const> targets_or_self(const script::Call& call,
                                                                    std::size_t index);

  /// Copies of the operands from `first` on.
  [[nodiscard]] memory::Array<script::Value> values_from(const script::Call& call, std::size_t first);
  [[nodiscard]] static Millitiles radius(const script::Call& call, std::size_t index);

  /// The tile named by two operands, starting at `first`.
  [[nodiscard]] static Tile tile(const script::Call& call, std::size_t first);
  /// That tile's centre, or this NPC's position if the operands are left out. Nothing if it is blocked.
  [[nodiscard]] std::optional<Vec> open_spot(const script::Call& call, std::size_t first) const;
  [[nodiscard]] static std::chrono::milliseconds duration(const script::Call& call, std::size_t index) {
    const std::int64_t milliseconds = call.integer(index);
    if (milliseconds < 0) [[unlikely]]
      negative_duration(milliseconds);
    return std::chrono::milliseconds(milliseconds);
  }
  [[nodiscard]] memory::Text as_name(const script::Value& value);

  /// As `as_text` gives it, in the language of the fiber's player.
  [[nodiscard]] std::string for_player(const script::Value& value);
  /// For an instruction that raises an event: its `Task::hops`. The log is told of a very long chain.
  [[nodiscard]] std::uint8_t next_hop(const script::Call& call);

  /// Both can be undone.
  void retire(world::ObjectHead& object);
  void rename(world::ObjectHead& object, memory::Text name);

  /// Ends an instruction that made an object, or was refused one: the first operand gets the reference.
  script::Outcome announce(const script::Call& call, world::ObjectHead* made);

  Task* task = nullptr;
  /// For an instruction that ends the run with `Outcome::wait`. Otherwise it is tick 0.
  Tick sleeps_until;

 private:
  template <auto Function, class Result, class... Arguments>
  friend Result builtin(script::Host&, Arguments...);

  [[noreturn]] static void negative_duration(std::int64_t milliseconds);

  /// The one that the present built-in is bound to.
  template <class System>
  [[nodiscard]] System& system() const {
    return systems_.at<System>(receiver);
  }

  ZoneContext& zone_;
  Population& population_;
  Audience& audience_;
  FaultLog& faults_;
  const Systems& systems_;
  std::vector<world::ObjectHead*> targets_;
};

}  // namespace passerby::sim
