#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>

#include <tuple>
#include "base/geometry.hpp"
#include "base/ticks.hpp"
#include "memory/pool.hpp"
#include "memory/slab.hpp"

namespace passerby::sim {

/// The rules that a reload may change.
struct Tuning {
  Millitiles view_radius = 16 * one_tile;
  Millitiles walk_per_second = 4 * one_tile;
  std::chrono::seconds item_lifetime{120};
  std::uint32_t bag_slots = 40;
  std::uint32_t bank_slots = 100;
  /// That one account may have lying in a zone.
  std::size_t most_piles = 1000;

  std::int64_t instructions_per_run = 100'000;
  std::int64_t instructions_per_tick = 3'000'000;
  std::int64_t path_nodes_per_tick = 20'000;
  std::size_t most_projectiles = 200'000;
  /// How long a fight goes on after its last blow.
  std::chrono::seconds fight_lasts{10};
  /// How long one who logs out in a fight may be kept in the world.
  std::chrono::seconds longest_linger{60};
  /// How long one whose connection is lost keeps their place in an instance, and their party.
  std::chrono::seconds reconnect_grace{60};
  std::chrono::seconds loot_kept{30};
  /// How long a player's letter waits for someone who stays away.
  std::chrono::days letter_lifetime{30};
  std::size_t most_in_party = 8;
  std::size_t most_in_guild = 200;
  /// Each map of an instance takes one.
  std::size_t most_rooms = 256;
  /// What a message takes of a player's allowance.
  std::chrono::milliseconds chat_interval{500};
  std::chrono::milliseconds world_chat_interval{5000};
  /// That one player can make each of the others receive.
  std::int64_t output_bytes_per_second = 4096;
  /// In local time. The day is 1 for Monday.
  std::chrono::hours reset_hour{0};
  unsigned reset_weekday = 1;
};

/// The settings that change what a zone computes. Limits are per zone.
struct Rules : Tuning {
  TickRate rate;
  std::size_t zone_memory_mb = 256;
  /// All of them are pre-warmed, so no script can take the room that a player needs.
  std::size_t most_players = 5'000;
  memory::Quota npcs{.most = 250'000, .prewarmed = 256};
  memory::Quota items{.most = 250'000, .prewarmed = 256};
  memory::Quota fibers{.most = 750'000, .prewarmed = 512};

  /// A copy of a map is for a few players, and must be cheap to make.
  [[nodiscard]] Rules for_instance() const {
    constexpr std::size_t most_in_an_instance = 100;
    Rules rules = *this;
    rules.most_players = std::min(most_players, most_in_an_instance);
    rules.npcs.prewarmed = rules.items.prewarmed = rules.fibers.prewarmed = 0;
    return rules;
  }

  void retune(const Tuning& tuning) { static_cast<Tuning&>(*this) = tuning; }
  [[nodiscard]] memory::Pages zone_pages() const { return memory::Pages::from_megabytes(zone_memory_mb); }

  [[nodiscard]] auto state() const {
    return std::tie(static_cast<const Tuning&>(*this), rate, zone_memory_mb, most_players, npcs, items,
                    fibers);
  }
};

}  // namespace passerby::sim
