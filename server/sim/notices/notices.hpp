#pragma once

#include <string_view>

#include "base/geometry.hpp"
#include "protocol/wire.hpp"

namespace passerby::sim {

class Run;

wire::ServerMessage notice_message(std::string_view text, const char* scope);

/// Each sends the message when the run ends, and not if it is undone.
void post_to_player(Run& run, wire::ServerMessage message);
void post_in_view_of(Run& run, Vec point, wire::ServerMessage message);

}  // namespace passerby::sim
