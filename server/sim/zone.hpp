#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/random.hpp"
#include "base/ticks.hpp"
#include "sim/content.hpp"
#include "sim/tick.hpp"
#include "world/object_head.hpp"

namespace passerby::sim {

struct Systems;

/// A copy of an object's state, for whoever looks on from outside.
struct ObjectReport {
  ObjectId id;
  world::Kind kind;
  std::string name;
  Vec position;
  Vec velocity;
  std::int64_t hp;
};

struct Census {
  Tick tick;
  std::size_t players = 0;
  std::size_t npcs = 0;
  std::size_t items = 0;
  std::size_t fibers = 0;
  memory::Pages pages;
};

/// One map and all that lives on it, as a function from inputs to outputs. It has no clock, socket,
/// file, thread or logger, so the same content, seed, stored state and inputs always give the same world.
class Zone {
 public:
  /// `content` and `pool` must outlive it. Throws if the pool cannot hold what the rules pre-warm.
  Zone(const Content& content, const std::string& map, memory::Pool& pool, Seed seed,
       const records::Recovery& stored);
  ~Zone();

  /// Replaces what `output` held.
  void step(const TickInput& input, TickOutput& output);

  [[nodiscard]] Census census() const;
  [[nodiscard]] std::vector<ObjectReport> objects() const;
  [[nodiscard]] std::optional<ObjectReport> inspect(ObjectId id) const;
  [[nodiscard]] std::uint64_t state_hash() const;

 private:
  std::unique_ptr<Systems> systems_;
};

}  // namespace passerby::sim
