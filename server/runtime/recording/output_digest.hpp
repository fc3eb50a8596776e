#pragma once

#include "runtime/recording/block_file.hpp"
#include "sim/core/tick.hpp"

namespace passerby::runtime {

/// With no zone. It is empty for a tick that gave out nothing.
recording::Output digest_output(const sim::TickOutput& output);

/// Which part of them differs, in words. Null if none does.
const char* difference_between(const recording::Output& one, const recording::Output& other);

}  // namespace passerby::runtime
