#pragma once

namespace passerby::sim {

class Blueprint;

/// The core's built-ins, and all that features.txt lists.
const Blueprint& all_features();

}  // namespace passerby::sim
