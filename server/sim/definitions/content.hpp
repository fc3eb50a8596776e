#pragma once

#include <any>
#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/geometry.hpp"
#include "base/ids.hpp"
#include "base/outline.hpp"
#include "base/translations.hpp"
#include "script/program.hpp"
#include "sim/definitions/combat.hpp"
#include "sim/definitions/data_file.hpp"
#include "sim/definitions/place.hpp"
#include "sim/definitions/renames.hpp"
#include "sim/definitions/rules.hpp"
#include "sim/definitions/threshold.hpp"
#include "world/definitions.hpp"
#include "world/terrain.hpp"

namespace passerby::sim {

/// A script, and what one of its users passes to it.
struct Behaviour {
  ProgramId program = ProgramId::none;
  ByName<script::Literal> parameters;
};

struct Personality {
  std::string name;
  /// Its share of the draws.
  std::int64_t weight = 1;
  /// These replace the NPC's own.
  std::optional<std::int64_t> hp;
  std::optional<std::int64_t> speed;
  world::Modifiers modifiers;
  /// For whichever of them the NPC's script has. They overrule its kind and its map object.
  ByName<script::Literal> parameters;
};

struct NpcKind {
  std::string name;
  std::string key;
  Behaviour behaviour;
  /// Empty if it cannot be fought.
  std::string team;
  /// By `StatId`, for those that differ from the game's defaults.
  std::vector<std::optional<std::int64_t>> stats;
  std::string attack{default_attack};
  std::vector<Loot> loot;
  std::vector<std::string> look;
  /// One of them is drawn for each. They are indexes into the game's.
  std::vector<std::size_t> personalities;
};

/// An area, the zone itself and a system's part in the world run their scripts as NPCs that nobody sees.
enum class Role : std::uint8_t { npc, area, zone, system };

/// An object that a map puts in its zone, or a spawn area that keeps putting them there.
struct Placement {
  std::string name;
  Behaviour behaviour;
  Vec position;
  Role role = Role::npc;
  /// An NPC's key in the game's kinds, if it has one.
  std::string kind;
  /// An area's, or a spawn area's.
  Outline outline;
  /// The map editor's. It tells namesakes apart when the map is reloaded.
  std::int64_t id = 0;
  /// For a spawn area: how many it keeps, and how long it takes to replace one.
  std::uint32_t count = 1;
  std::chrono::milliseconds respawn = std::chrono::seconds(30);
  /// All that the map says of it, if it has a script to read that.
  std::string class_name;
  script::Literal::Fields properties;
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
  std::vector<Placement> spawn_areas;
  /// The corners of each line or polygon, by its name and by its id, as one round of a patrol.
  ByName<std::vector<Tile>> routes;
  std::vector<Outline> safe_areas;
  bool allows_pvp = false;
  bool stays_awake = false;
  /// Newcomers go to another public copy once each has so many players, until there are so many copies.
  std::uint32_t copy_players = 0;
  std::uint32_t most_copies = 1;
};

std::vector<world::StatDefinition> engine_stat_definitions();

struct GuildRank {
  std::string name;
  bool may_invite = false;
  /// Both only towards lower ranks.
  bool may_kick = false;
  bool may_promote = false;
};

/// A game that handles this has a say in the names of new characters.
constexpr std::string_view event_of_a_new_character = ".before create_character";

/// A whole game, loaded and checked. It is immutable, and the only thing that zones share.
struct Content {
  /// Counts the loads before this one.
  std::uint64_t edition = 0;
  Rules rules;
  /// By `ProgramId`. Each may outlive the rest, in a fiber that a reload let finish.
  std::vector<std::shared_ptr<const script::Program>> programs;
  ByName<ProgramId> scripts;
  /// The events that any script has a handler for.
  std::set<std::string, std::less<>> handled_events;
  ByName<ZoneMap> maps;
  ByName<world::ItemDefinition> items;
  /// By item: the game's own, for those that have any.
  ByName<script::Literal::Fields> item_fields;
  /// By `StatId`.
  std::vector<world::StatDefinition> stats = engine_stat_definitions();
  /// By `ProgramId`.
  std::vector<std::vector<Threshold>> thresholds;
  ByName<world::StatusDefinition> statuses;
  ByName<SkillDefinition> skills;
  ByName<ProjectileDefinition> projectiles;
  /// The scripts of items, statuses, skills and projectiles, which run on whoever has or uses them.
  ByName<Behaviour> guests;
  ByName<NpcKind> npc_kinds;
  Behaviour player_behaviour;
  ByName<world::ShopDefinition> shops;
  /// Never empty.
  std::vector<Personality> personalities{
      {.name = "timid", .hp = 60, .speed = 125},
      {.name = "calm", .hp = 90},
      {.name = "brave", .hp = 120},
      {.name = "stubborn", .hp = 160, .speed = 75},
  };
  /// The definitions that only a feature knows the type of, by their `category` and their key.
  ByName<ByName<std::any>> tables;
  /// Highest first, and two at least. The first is the leader's alone, who may do anything.
  std::vector<GuildRank> guild_ranks{{"leader"}, {"officer", true, true}, {"member"}};
  /// By the file's name without its ending.
  ByName<DataFile> data;
  /// The stored tables that scripts declare. For each, its indexes' fields by their names.
  ByName<ByName<std::vector<std::string>>> stored_tables;
  Renames renames;
  std::shared_ptr<const Translations> translations = std::make_shared<Translations>();
  /// Where new characters appear.
  Place start;

  [[nodiscard]] std::string render(PhraseView text, Language language) const {
    return translations->render(text, language);
  }

  /// Each map's own zone, and the rooms that are kept for its public copies.
  [[nodiscard]] std::vector<std::string> zone_names() const;
  /// Those that the zone of this address had before its map was renamed.
  [[nodiscard]] std::vector<std::string> former_addresses(const std::string& address) const;
  [[nodiscard]] const ByName<std::any>& table(std::string_view category) const;
  /// Null if there is none.
  template <class Definition>
  [[nodiscard]] const Definition* find(std::string_view key) const {
    return std::any_cast<Definition>(find_in(table(Definition::category), key));
  }
  /// In place of any that had the key.
  template <class Definition>
  Definition& define(const std::string& key) {
    return tables[std::string(Definition::category)][key].template emplace<Definition>();
  }

  [[nodiscard]] const script::Program& program(ProgramId id) const { return *programs[raw(id)]; }
  [[nodiscard]] std::span<const Threshold> thresholds_of(ProgramId id) const {
    return raw(id) < thresholds.size() ? thresholds[raw(id)] : std::span<const Threshold>();
  }
  [[nodiscard]] const world::StatDefinition& stat(world::StatId id) const { return stats[raw(id)]; }
  [[nodiscard]] std::optional<world::StatId> find_stat(std::string_view key) const;
  /// A player's stat that comes and goes by itself is stored now and then, like a position. The others are
  /// stored with each change.
  [[nodiscard]] bool is_precious(world::StatId id) const {
    return id != world::StatId::hp && !stat(id).regenerates();
  }
  /// Among the skills and items that share it. Nothing if there are none, or if a stat decides.
  [[nodiscard]] std::optional<std::chrono::milliseconds> longest_cooldown(std::string_view name) const;
  /// Null if it is not there.
  [[nodiscard]] const Personality* find_personality(std::string_view name) const;
};

using ContentRef = std::shared_ptr<const Content>;

/// What a game's own stats add to the language.
std::vector<script::Field> fields_of(const std::vector<world::StatDefinition>& stats);

/// What characters may hold, online or not, that one game defines and its successor does not. Each reads like
/// `item 'sword'`.
std::vector<std::string> dropped_definitions(const Content& before, const Content& after);

}  // namespace passerby::sim
