#pragma once

#include <chrono>
#include <memory>
#include <string>

#include "base/pinned.hpp"
#include "base/random.hpp"
#include "base/ticks.hpp"
#include "memory/arena.hpp"
#include "sim/core/checkpoint/archive.hpp"
#include "sim/core/objects/ground.hpp"
#include "sim/core/tick.hpp"
#include "sim/core/zone_id.hpp"
#include "sim/definitions/content.hpp"

namespace passerby::sim {

/// What every system of a zone stands on: the game, the time, chance, memory and the tick's output.
/// Nothing that the content holds may be kept from one tick to the next, since a reload replaces it.
class ZoneContext : Pinned {
 public:
  /// For the map's own zone, `copy` has only the map's name.
  ZoneContext(ContentRef game, std::string zone_name, records::Furnish copy, memory::Pool& pool, Seed seed,
              Tick start);

  [[nodiscard]] const Content& content() const { return *content_; }
  [[nodiscard]] ContentRef shared_content() const { return content_; }
  [[nodiscard]] const ZoneMap& map() const { return *map_; }
  [[nodiscard]] const world::Terrain& terrain() const { return ground.terrain(); }
  [[nodiscard]] Tile tile_of(Vec point) const { return terrain().tile_of(point); }
  [[nodiscard]] Vec centre_of(Tile tile) const { return terrain().centre_of(tile); }
  /// Which public copy of its map this is, from 1.
  [[nodiscard]] std::uint32_t public_copy() const { return std::max(furnishing.copy(), 1U); }
  /// An instance, a home, or a further public copy.
  [[nodiscard]] bool is_in_a_room() const { return host != id.map; }
  /// Otherwise, what it has of its own ends with it.
  [[nodiscard]] bool has_lasting_state() const { return !is_in_a_room() || furnishing.has_home(); }
  /// Its map was deleted. It keeps the bare terrain, so that it can see everyone off.
  [[nodiscard]] bool is_closed() const { return !content_->maps.contains(id.map); }

  /// The room that has this instance's copy of that map. Null if it has none.
  [[nodiscard]] const std::string* room_of(std::string_view map_name) const;
  /// In an instance, one of its maps means its own copy.
  [[nodiscard]] ZoneId zone_of(const std::string& map_name) const {
    return {map_name, room_of(map_name) != nullptr ? id.copy : InstanceId::none};
  }
  /// Gives back the old map, for comparing.
  std::shared_ptr<const ZoneMap> replace_content(ContentRef game);

  [[nodiscard]] Tick after(std::chrono::milliseconds span) const { return now + rules.rate.covering(span); }
  /// 0 if it has passed.
  [[nodiscard]] std::chrono::milliseconds time_until(Tick then) const {
    return rules.rate.duration_of({std::max<std::int64_t>(then.number - now.number, 0)});
  }
  [[nodiscard]] std::uint32_t tick_on_wire() const { return static_cast<std::uint32_t>(now.number); }

  /// Notes that a quota or the memory ran out. The log hears of it once a second at most.
  void refuse(const char* reason);
  void refuse_for_memory() { refuse("the zone's memory is used up (zone_memory_mb)"); }

  const ZoneId id;
  /// For a room: the realm's order that made it.
  const records::Furnish furnishing;
  Rules rules;
  /// What the other parts of the server call the zone: its map's name, or the name of its room.
  const std::string host;
  Ground ground;
  Tick now;
  Random random;
  memory::Arena arena;
  TickOutput output;
  const char* last_refusal = "";
  std::uint64_t refusals = 0;

  void checkpoint(Archive& archive) { archive(random, ground, refusals, quiet_until_); }

 private:
  ContentRef content_;
  std::shared_ptr<const ZoneMap> map_;
  Tick quiet_until_;
};

}  // namespace passerby::sim
