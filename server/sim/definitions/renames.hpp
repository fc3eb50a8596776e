#pragma once

#include <vector>

#include "sim/definitions/by_name.hpp"

namespace passerby::sim {

/// What was stored under names that the game no longer has.
struct Renames {
  /// From an old name to the present one, which is empty for what is retired.
  using Table = ByName<std::string>;

  Table items;
  /// By the item's present name.
  ByName<Table> state;
  Table quests;
  Table maps;
  /// By scope.
  ByName<Table> variables;

  [[nodiscard]] const Table& variables_of(std::string_view scope) const {
    static const Table none;
    const Table* found = find_in(variables, scope);
    return found != nullptr ? *found : none;
  }
};

inline std::vector<std::string> former_names(const Renames::Table& table, std::string_view present) {
  std::vector<std::string> names;
  for (const auto& [old, now] : table) {
    if (now == present) names.push_back(old);
  }
  return names;
}

/// For values in a map by name. A value under the present name stays, and then so does the old one.
/// `on_change` is given both names.
template <class Values, class Listener>
void apply_renames(const Renames::Table& table, Values& values, const Listener& on_change) {
  for (const auto& [old, now] : table) {
    if (!values.contains(old) || values.contains(now)) continue;
    auto entry = values.extract(old);
    entry.key() = now;
    if (!now.empty()) values.insert(std::move(entry));
    on_change(old, now);
  }
}

}  // namespace passerby::sim
