#pragma once

#include <optional>

#include "base/geometry.hpp"
#include "base/ids.hpp"
#include "sim/short_list.hpp"

namespace passerby::sim {

struct Grudge {
  ObjectId foe = ObjectId::none;
  /// At 0, it is as good as absent.
  std::int64_t threat = 0;
};

struct Sighted {
  ObjectId who = ObjectId::none;
  bool is_enemy = false;
};

/// What an NPC remembers, beside its script's variables.
struct Mind {
  Tile home;
  /// Where on its route a patrol is heading.
  std::optional<std::uint32_t> next_stop;
  ShortList<Grudge, 256> grudges;
  ShortList<Sighted, 32> in_sight;
};

}  // namespace passerby::sim
