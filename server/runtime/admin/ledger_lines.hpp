#pragma once

#include <fmt/core.h>
#include "base/time_text.hpp"
#include "protocol/records.hpp"
#include "runtime/inspection/json.hpp"

namespace passerby::runtime::admin {

inline Json describe_line(const records::LedgerLine& line) {
  const auto unless_empty = [](const std::string& holder) { return holder.empty() ? Json() : Json(holder); };
  return {{"time", time_as_text(std::chrono::sys_seconds(std::chrono::seconds(line.unix_time())))},
          {"item", line.item()},
          {"count", line.count()},
          {"id", line.item_id() == 0 ? Json() : Json(line.item_id())},
          {"from", unless_empty(line.from())},
          {"to", unless_empty(line.to())},
          {"cause", line.cause()},
          {"in", line.owner()}};
}

/// Such as `2026-01-02T03:04:05Z  1 sword #7  new -> character/1  shop forge in zone/town`.
inline std::string line_as_text(const records::LedgerLine& line) {
  const Json fields = describe_line(line);
  const auto text = [&](const char* key, const char* if_null = "") {
    return fields[key].is_null() ? if_null : fields[key].get<std::string>();
  };
  return fmt::format("{}  {} {}{}  {} -> {}  {} in {}", text("time"), line.count(), text("item"),
                     fields["id"].is_null() ? "" : " #" + fields["id"].dump(), text("from", "new"),
                     text("to", "gone"), text("cause"), text("in"));
}

}  // namespace passerby::runtime::admin
