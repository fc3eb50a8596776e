#pragma once

#include <chrono>
#include <memory>
#include <string>

#include "base/pinned.hpp"
#include "base/random.hpp"
#include "base/ticks.hpp"
#include "memory/arena.hpp"
#include "sim/content.hpp"
#include "sim/movement/ground.hpp"
#include "sim/tick.hpp"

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
  /// Its map was deleted. It keeps the bare terrain, so that it can see everyone off.
  [[nodiscard]] bool is_closed() const { return !content_->maps.contains(name); }

  [[nodiscard]] bool is_instance() const { return instance.instance() != 0; }
  /// The room that has this instance's copy of that map. Null if it has none.
  [[nodiscard]] const std::string* room_of(std::string_view map_name) const;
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

  const records::Furnish instance;
  Rules rules;
  /// The map's.
  const std::string name;
  /// What the other parts of the server call the zone: that too, or the name of its room.
  const std::string host;
  Ground ground;
  Tick now;
  Random random;
  memory::Arena arena;
  TickOutput output;
  const char* last_refusal = "";
  std::uint64_t refusals = 0;

 private:
  ContentRef content_;
  std::shared_ptr<const ZoneMap> map_;
  Tick quiet_until_;
};

}  // namespace passerby::sim
