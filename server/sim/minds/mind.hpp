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
  /// With room for a full zone of players, so that none who took part is left out.
  ShortList<Grudge, 8192> grudges;
  ShortList<Sighted, 32> in_sight;
};

}  // namespace passerby::sim
