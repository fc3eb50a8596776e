#pragma once

#include <chrono>

namespace passerby::bench {

/// Prints the server's memory minute by minute, while a crowd plays, leaves and comes back. Gives the exit
/// status.
int report_soak(std::chrono::minutes duration, bool json);

}  // namespace passerby::bench
