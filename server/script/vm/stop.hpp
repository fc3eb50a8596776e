#pragma once

#include <cstdint>

namespace passerby::script {

/// Why a run ended. All but `waiting` end the fiber too.
enum class Stop : std::uint8_t { waiting, success, failure, aborted, faulted };

}  // namespace passerby::script
