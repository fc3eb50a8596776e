#include "base/time_zone.hpp"

#include <cctz/time_zone.h>

namespace passerby {

std::optional<TimeZone> TimeZone::named(const std::string& name) {
  // The library would also take any file's path, and the machine's own zone, which differs between nodes.
  const bool is_name =
      !name.starts_with('/') && name.find_first_of(".:") == std::string::npos && name != "localtime";
  cctz::time_zone rules;
  if (!is_name || !cctz::load_time_zone(name, &rules)) return std::nullopt;
  TimeZone zone;
  zone.rules_ = std::make_shared<cctz::time_zone>(rules);
  return zone;
}

std::chrono::seconds TimeZone::offset_at(WallTime moment) const {
  return std::chrono::seconds(rules_ ? rules_->lookup(std::chrono::floor<std::chrono::seconds>(moment)).offset
                                     : 0);
}

std::vector<TimeZone::Change> TimeZone::changes_between(WallTime first, WallTime last) const {
  std::vector<Change> changes;
  std::chrono::sys_seconds moment = std::chrono::floor<std::chrono::seconds>(first);
  for (cctz::time_zone::civil_transition next; rules_ && rules_->next_transition(moment, &next);) {
    moment = rules_->lookup(next.to).trans;
    if (moment > last) break;
    changes.push_back({moment, offset_at(moment - std::chrono::seconds(1)), offset_at(moment)});
  }
  return changes;
}

}  // namespace passerby
