#pragma once

#include "protocol/wire.hpp"
#include "sim/stats/stats.hpp"

namespace passerby::sim {

struct Systems;

/// For a field of 32 bits.
std::int32_t saturated(std::int64_t number);

/// What all in view are shown of one who can be fought.
void describe_vitals(const Character& character, world::Marks marks, const Stats& stats,
                     const Content& content, wire::Vitals& vitals);

/// To each player whose own has changed in this tick.
void send_sheets(Systems& systems);

}  // namespace passerby::sim
