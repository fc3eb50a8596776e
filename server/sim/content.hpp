#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/geometry.hpp"
#include "base/ids.hpp"
#include "base/outline.hpp"
#include "script/program.hpp"
#include "sim/place.hpp"
#include "sim/rules.hpp"
#include "world/definitions.hpp"
#include "world/terrain.hpp"

namespace passerby::sim {

template <class Entry>
using ByName = std::map<std::string, Entry, std::less<>>;

/// The entry, or null.
template <class Entry>
const Entry* find_in(const ByName<Entry>& entries, std::string_view name) {
  const auto found = entries.find(name);
  return found == entries.end() ? nullptr : &found->second;
}

/// A script, and what one of its users passes to it.
struct Behaviour {
  ProgramId program = ProgramId::none;
  ByName<script::Literal> parameters;
};

struct NpcKind {
  std::string name;
  std::int64_t hp = world::default_hp;
  world::Speed speed;
  Behaviour behaviour;
};

/// An area and the zone itself run their scripts as NPCs that nobody sees.
enum class Role : std::uint8_t { npc, area, zone };

/// An object that a map puts in its zone.
struct Placement {
  std::string name;
  Behaviour behaviour;
  Vec position;
  Role role = Role::npc;
  /// An NPC's key in the game's kinds, if it has one.
  std::string kind;
  /// An area's.
  Outline outline;
  /// The map editor's. It tells namesakes apart when the map is reloaded.
  std::int64_t id = 0;
};

struct Portal {
  Outline area;
  Place destination;
};

struct ZoneMap {
  world::Terrain terrain;
  /// The zone's own is the last, if it has one.
  std::vector<Placement> placements;
  std::vector<Portal> portals;
  /// Where each named object of the map stands.
  ByName<Vec> spots;
};

/// A whole game, loaded and checked. It is immutable, and the only thing that zones share.
struct Content {
  Rules rules;
  /// By `ProgramId`. Each may outlive the rest, in a fiber that a reload let finish.
  std::vector<std::shared_ptr<const script::Program>> programs;
  ByName<ProgramId> scripts;
  /// The events that any script has a handler for.
  std::set<std::string, std::less<>> handled_events;
  ByName<ZoneMap> maps;
  ByName<world::ItemDefinition> items;
  /// For the items that have one.
  ByName<Behaviour> item_behaviours;
  ByName<NpcKind> npc_kinds;
  Behaviour player_behaviour;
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

  [[nodiscard]] const script::Program& program(ProgramId id) const { return *programs[raw(id)]; }
};

using ContentRef = std::shared_ptr<const Content>;

}  // namespace passerby::sim
