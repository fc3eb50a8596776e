#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/random.hpp"
#include "base/ticks.hpp"
#include "script/vm/tracer.hpp"
#include "sim/core/census.hpp"
#include "sim/core/phase.hpp"
#include "sim/core/tick.hpp"
#include "sim/definitions/content.hpp"
#include "world/object_head.hpp"

namespace passerby::sim {

class Committer;
struct Core;

/// A copy of an object's state, for whoever looks on from outside.
struct ObjectReport {
  ObjectId id;
  world::Kind kind;
  std::string name;
  Vec position;
  Vec velocity;
  std::int64_t hp;
};

/// One map and all that lives on it, as a function from inputs to outputs. It has no clock, socket,
/// file, thread or logger, so the same content, seed, stored state and inputs always give the same world.
///
/// One that is named like a room has no map, until the realm makes it a part of an instance for a while.
class Zone {
 public:
  /// `pool` must outlive it. Throws if the pool cannot hold what the rules pre-warm.
  Zone(ContentRef content, std::string name, memory::Pool& pool, Seed seed, const records::Recovery& stored);
  /// As it was when the checkpoint was taken, under the same game and by the same build. Throws
  /// `std::runtime_error`.
  Zone(ContentRef content, memory::Pool& pool, std::string_view checkpoint);
  ~Zone();

  /// All of its state, between two ticks. Nothing in the rare tick for which that cannot be written.
  [[nodiscard]] std::optional<std::string> checkpoint() const;

  /// An input to the next `step`, which changes over to it.
  void reload(ContentRef content) {
    content_ = next_content_ = std::move(content);
    next_reload_ = {};
  }

  /// Replaces what `output` held.
  void step(const TickInput& input, TickOutput& output);

  [[nodiscard]] Census census() const;
  [[nodiscard]] std::vector<ObjectReport> objects() const;
  [[nodiscard]] std::optional<ObjectReport> inspect(ObjectId id) const;
  [[nodiscard]] std::uint64_t state_hash() const;

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] bool is_vacant() const { return !core_; }
  /// Empty while it is vacant.
  [[nodiscard]] std::string_view map_name() const;

  /// For inspection, and for a game's tests, which run their own instructions between steps. It must not be
  /// vacant.
  [[nodiscard]] Core& core() { return *core_; }
  [[nodiscard]] const Core& core() const { return *core_; }

  /// Neither changes what the zone computes. Null for none.
  void set_tracer(script::Tracer* tracer);
  void set_stopwatch(Stopwatch* stopwatch) { stopwatch_ = stopwatch; }

 private:
  void build(const records::Furnish& copy, const records::Recovery& stored);
  /// False if it stays vacant.
  bool wait_for_a_map(const TickInput& input, TickOutput& output);

  ContentRef content_;
  std::string name_;
  memory::Pool& pool_;
  Seed seed_;
  Tick now_;
  script::Tracer* tracer_ = nullptr;
  Stopwatch* stopwatch_ = nullptr;
  std::unique_ptr<Committer> committer_;
  /// Null while it is vacant.
  std::unique_ptr<Core> core_;
  ContentRef next_content_;
  /// When to try it, after a try for which there was no room.
  Tick next_reload_;
};

}  // namespace passerby::sim
