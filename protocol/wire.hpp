#pragma once

#include <passerby/wire/v1/wire.pb.h>

#include <string_view>

namespace passerby::wire {

using namespace v1;

ServerMessage error(std::string_view code, std::string_view message);

/// Protocol Buffers logs each malformed message, which would let any client flood stderr.
/// Callers report such messages themselves.
void silence_library_log();

}  // namespace passerby::wire
