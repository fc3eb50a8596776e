#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "content/game.hpp"
#include "runtime/inspection/onlooker.hpp"
#include "script/vm/stop.hpp"
#include "sim/zone.hpp"

namespace passerby::tools {

struct LoneRun {
  /// `waiting` if the ticks ran out first.
  script::Stop main = script::Stop::waiting;
  /// Of any fiber.
  std::size_t faults = 0;
  /// Nothing if it was despawned.
  std::optional<sim::ObjectReport> self;

  [[nodiscard]] bool went_well() const;
  [[nodiscard]] std::string to_json() const;
};

/// Steps the zone of `content::load_lone_script` as fast as it goes, until its NPC's main fiber ends.
LoneRun run_alone(const content::Game& game, Seed seed, std::optional<Ticks> most,
                  const std::function<void(const sim::LogLine&)>& on_line,
                  runtime::Onlooker* onlooker = nullptr);

}  // namespace passerby::tools
