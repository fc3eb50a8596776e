#pragma once

#include "protocol/records.hpp"

namespace passerby::sim {

struct Systems;

/// Does to a player of this zone what an operator has asked for.
void carry_out_order(Systems& systems, const records::Order& order);

}  // namespace passerby::sim
