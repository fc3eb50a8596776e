#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/geometry.hpp"
#include "base/ids.hpp"
#include "script/instruction_set.hpp"
#include "script/program.hpp"
#include "sim/place.hpp"
#include "sim/rules.hpp"
#include "sim/scripting/language.hpp"
#include "world/definitions.hpp"
#include "world/terrain.hpp"

namespace passerby::sim {

struct Portal {
  Box area;
  Place destination;
};

struct NpcPlacement {
  std::string name;
  ProgramId program = ProgramId::none;
  Vec position;
};

struct ZoneMap {
  world::Terrain terrain;
  std::vector<NpcPlacement> npcs;
  std::vector<Portal> portals;
};

template <class Entry>
using ByName = std::map<std::string, Entry, std::less<>>;

/// The entry, or null.
template <class Entry>
const Entry* find_in(const ByName<Entry>& entries, std::string_view name) {
  const auto found = entries.find(name);
  return found == entries.end() ? nullptr : &found->second;
}

/// A whole game, loaded and checked. It is immutable, and the only thing that zones share.
struct Content {
  Rules rules;
  script::InstructionSet language = make_language();
  /// By `ProgramId`.
  std::vector<script::Program> programs;
  ByName<ProgramId> scripts;
  ByName<ZoneMap> maps;
  ByName<world::ItemDefinition> items;
  ByName<world::ShopDefinition> shops;
  /// Never empty.
  std::vector<world::Personality> personalities{
      {.name = "timid", .hp = 60, .speed = {125}},
      {.name = "calm", .hp = 90},
      {.name = "brave", .hp = 120},
      {.name = "stubborn", .hp = 160, .speed = {75}},
  };
  /// Where new characters appear.
  Place start;
};

}  // namespace passerby::sim
