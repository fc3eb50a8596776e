#pragma once

#include "protocol/records.hpp"

namespace passerby::sim {

struct Systems;

/// Raises an event that a script in some zone sent with `signal_in`.
void receive_signal(Systems& systems, const records::Signal& signal);

}  // namespace passerby::sim
