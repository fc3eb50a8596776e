#pragma once

#include "sim/content.hpp"

namespace passerby::sim {

struct Systems;

/// Changes a running zone over to new content, all within one tick. False if the zone had no room for some
/// of it; applying the same content again then does the rest.
[[nodiscard]] bool apply_reload(Systems& systems, ContentRef content);

}  // namespace passerby::sim
