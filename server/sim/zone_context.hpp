#pragma once

#include <chrono>
#include <string>

#include "base/pinned.hpp"
#include "base/random.hpp"
#include "base/ticks.hpp"
#include "memory/arena.hpp"
#include "sim/content.hpp"
#include "sim/tick.hpp"

namespace passerby::sim {

/// What every system of a zone stands on: the game, the time, chance, memory and the tick's output.
struct ZoneContext : Pinned {
  ZoneContext(const Content& game, const std::string& map_name, memory::Pool& pool, Seed seed, Tick start)
      : content(game),
        rules(game.rules),
        name(map_name),
        map(game.maps.at(map_name)),
        now(start),
        random(seed),
        arena(pool, rules.zone_pages()) {}

  [[nodiscard]] Tick after(std::chrono::milliseconds span) const { return now + rules.rate.covering(span); }
  [[nodiscard]] std::uint32_t tick_on_wire() const { return static_cast<std::uint32_t>(now.number); }

  /// Notes that a quota or the memory ran out. The log hears of it once a second at most.
  void refuse(const char* reason) {
    last_refusal = reason;
    if (now < quiet_until_) return;
    quiet_until_ = after(std::chrono::seconds(1));
    output.log.push_back({LogLine::Kind::warning, reason});
  }

  void refuse_for_memory() { refuse("the zone's memory is used up (zone_memory_mb)"); }

  const Content& content;
  const Rules& rules;
  const std::string name;
  const ZoneMap& map;
  Tick now;
  Random random;
  memory::Arena arena;
  TickOutput output;
  const char* last_refusal = "";

 private:
  Tick quiet_until_;
};

}  // namespace passerby::sim
