#include "sim/core/orphans.hpp"

#include <fmt/format.h>

namespace passerby::sim {

void Orphans::report() {
  if (found_.empty()) return;
  zone_.output.log.push_back(
      {LogLine::Kind::warning,
       fmt::format("characters hold what the game no longer defines, and keep it until it does: {}",
                   fmt::join(found_, ", "))});
  found_.clear();
}

void Orphans::note(std::string_view category, const std::string& key) {
  std::string name = fmt::format("{} '{}'", category, key);
  if (named_.insert(name).second) found_.insert(std::move(name));
}

}  // namespace passerby::sim
