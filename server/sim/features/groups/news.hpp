#pragma once

#include <string>

#include "protocol/wire.hpp"

namespace passerby::sim {

/// The fields of that message.
struct GroupNews {
  const char* event;
  std::string by;
  std::string whom{};
  std::string detail{};

  /// `kind` is "party" or "guild".
  [[nodiscard]] wire::ServerMessage of(const char* kind) const {
    wire::ServerMessage message;
    wire::GroupNews& news = *message.mutable_group_news();
    news.set_kind(kind);
    news.set_event(event);
    news.set_by(by);
    news.set_whom(whom);
    news.set_detail(detail);
    return message;
  }
};

}  // namespace passerby::sim
