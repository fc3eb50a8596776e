#pragma once

#include <string_view>

#include "base/refusal.hpp"
#include "protocol/wire.hpp"
#include "sim/definitions/content.hpp"

namespace passerby::sim {

/// Of a notice, or of anything that is said.
constexpr std::size_t most_message_characters = 1000;

/// Of a notice, or of a line of chat: what it takes to give it to each listener in their own language.
struct Glosses {
  std::string text;
  std::string speaker;

  [[nodiscard]] bool empty() const { return text.empty() && speaker.empty(); }

  [[nodiscard]] wire::ServerMessage translate(wire::ServerMessage message, const Content& content,
                                              Language language) const {
    std::string& said = message.has_chat() ? *message.mutable_chat()->mutable_text()
                                           : *message.mutable_notice()->mutable_text();
    said = content.render({said, text}, language);
    if (message.has_chat())
      message.mutable_chat()->set_name(content.render({message.chat().name(), speaker}, language));
    return message;
  }
};

inline wire::ServerMessage refusal_message(const Refusal& refusal, const Content& content,
                                           Language language) {
  return wire::error(refusal.code(), content.render(refusal.reason(), language));
}

inline wire::ServerMessage notice_message(std::string_view text, const char* scope) {
  wire::ServerMessage message;
  message.mutable_notice()->mutable_text()->assign(text);
  message.mutable_notice()->set_scope(scope);
  return message;
}

}  // namespace passerby::sim
