#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "tools/replay/replay.hpp"

namespace passerby::tools {

/// What a replay is to read, as the recording's indexes tell.
struct Itinerary {
  std::vector<std::string> files;
  /// By track, the tick of the opening at which it begins.
  std::map<std::uint32_t, std::int64_t> starts;
  bool is_from_another_build = false;
};

/// If nothing `is_watched`, each zone begins as late as it can. Throws `std::runtime_error` if none can
/// begin.
Itinerary plan_itinerary(const ReplayPlan& plan, bool is_watched, const ReplayOutput& output);

}  // namespace passerby::tools
