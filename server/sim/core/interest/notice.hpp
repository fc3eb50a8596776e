#pragma once

#include <string_view>

#include "protocol/wire.hpp"

namespace passerby::sim {

/// Of a notice, or of anything that is said.
constexpr std::size_t most_message_characters = 1000;

inline wire::ServerMessage notice_message(std::string_view text, const char* scope) {
  wire::ServerMessage message;
  message.mutable_notice()->mutable_text()->assign(text);
  message.mutable_notice()->set_scope(scope);
  return message;
}

}  // namespace passerby::sim
