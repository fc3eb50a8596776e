#pragma once

#include <functional>
#include <string>

#include "sim/definitions/place.hpp"
#include "support/game_folder.hpp"
#include "tools/bots/swarm.hpp"

namespace passerby::bench {

inline constexpr const char* ticket_secret = "the benchmarks' own ticket secret";

/// Each walk is four tiles long on average, and so takes a second.
extern const char* const wanderers_script;

/// Stores a character for each bot in the folder's `data`.
void store_bots(const test::GameFolder& folder, std::size_t bots,
                const std::function<sim::Place(std::size_t bot)>& place_of);

/// One map, named "field".
struct FieldGame {
  /// With twice as many NPCs, and room for about 50 objects in a view.
  static FieldGame for_players(std::size_t players);

  /// Also stores a character for each bot, scattered over the map, in the folder's `data`.
  void write(const test::GameFolder& folder) const;

  std::size_t players = 0;
  std::size_t npcs = 0;
  test::Drawing ground;
  /// All that differ from the defaults, but for the ticket secret and `max_players`.
  std::map<std::string, std::size_t> settings;
};

}  // namespace passerby::bench
