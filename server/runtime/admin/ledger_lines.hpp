#pragma once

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

}  // namespace passerby::runtime::admin
