#pragma once

#include <vector>

#include "base/time_text.hpp"
#include "protocol/records.hpp"
#include "runtime/inspection/json.hpp"

namespace passerby::runtime::admin {

inline Json describe_lines(const std::vector<records::LedgerLine>& lines) {
  const auto unless_empty = [](const std::string& holder) { return holder.empty() ? Json() : Json(holder); };
  Json rows = Json::array();
  for (const records::LedgerLine& line : lines) {
    rows.push_back({{"time", time_as_text(std::chrono::sys_seconds(std::chrono::seconds(line.unix_time())))},
                    {"item", line.item()},
                    {"count", line.count()},
                    {"id", line.item_id() == 0 ? Json() : Json(line.item_id())},
                    {"from", unless_empty(line.from())},
                    {"to", unless_empty(line.to())},
                    {"cause", line.cause()},
                    {"in", line.owner()}});
  }
  return rows;
}

}  // namespace passerby::runtime::admin
