#pragma once

#include <chrono>
#include <cstddef>

#include <nlohmann/json_fwd.hpp>

namespace passerby::bench {

/// The daemon's CPU time with about so many projectiles in the air, and in the same world with none.
/// Throws if a bot loses its connection or sees something wrong, or the zone refuses or drops anything.
nlohmann::ordered_json measure_projectiles(std::size_t projectiles, std::chrono::seconds duration);

}  // namespace passerby::bench
