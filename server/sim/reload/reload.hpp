#pragma once

#include "sim/content.hpp"

namespace passerby::sim {

struct Systems;

/// Changes a running zone over to new content, all within one tick.
void apply_reload(Systems& systems, ContentRef content);

}  // namespace passerby::sim
