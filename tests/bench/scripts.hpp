#pragma once

#include <chrono>
#include <cstddef>
#include <nlohmann/json_fwd.hpp>

namespace passerby::bench {

/// Times `check` on a game of so many scripts, and then reloads it again and again under as many bots.
/// Throws if a bot loses its connection or sees something wrong.
nlohmann::ordered_json measure_scripts(std::size_t scripts, std::chrono::seconds duration);

}  // namespace passerby::bench
