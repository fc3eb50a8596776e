#include "sim/features/npcs/pairing.hpp"

#include <map>
#include <tuple>

namespace passerby::sim {

std::vector<std::optional<std::size_t>> pair_up(std::span<const Placement> before,
                                                std::span<const Placement> after) {
  using Key = std::tuple<Role, std::string_view, std::string_view, std::int64_t>;
  std::vector<std::optional<std::size_t>> earlier(after.size());
  std::vector<bool> is_taken(before.size());
  for (const bool by_id : {true, false}) {
    const auto key_of = [&](const Placement& each) {
      return Key{each.role, each.name, each.kind, by_id ? each.id : 0};
    };
    std::multimap<Key, std::size_t> unpaired;
    for (std::size_t index = 0; index < before.size(); ++index) {
      if (!is_taken[index]) unpaired.emplace(key_of(before[index]), index);
    }
    for (std::size_t index = 0; index < after.size(); ++index) {
      const auto twin = unpaired.lower_bound(key_of(after[index]));
      if (earlier[index] || twin == unpaired.end() || twin->first != key_of(after[index])) continue;
      earlier[index] = twin->second;
      is_taken[twin->second] = true;
      unpaired.erase(twin);
    }
  }
  return earlier;
}

}  // namespace passerby::sim
