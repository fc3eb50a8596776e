#pragma once

#include <chrono>
#include <cstddef>
#include <nlohmann/json_fwd.hpp>

namespace passerby::bench {

/// Runs the daemon under the `field` workload, and then the socket floor under the same clients.
/// Throws if the daemon did not do all of the work, or did it wrong.
nlohmann::ordered_json measure_field(std::size_t players, std::chrono::seconds duration);

}  // namespace passerby::bench
