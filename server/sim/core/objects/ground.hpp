#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "base/state_hash.hpp"
#include "sim/core/checkpoint/archive.hpp"
#include "world/terrain.hpp"

namespace passerby::sim {

/// A zone's terrain. It is the map's own, which all copies of the zone share, until a script changes a tile.
class Ground {
 public:
  explicit Ground(const world::Terrain& drawn) : drawn_(&drawn), current_(&drawn) {}

  [[nodiscard]] const world::Terrain& terrain() const { return *current_; }

  struct Version {
    /// Goes up whenever `terrain` becomes another object.
    std::uint64_t copy = 0;
    /// Goes up whenever a tile changes.
    std::uint64_t edit = 0;

    bool operator==(const Version&) const = default;
  };

  [[nodiscard]] Version version() const { return version_; }

  /// For a tile of the map. Returns the work that it took, in cells.
  std::size_t set_open(Tile tile, bool open);

  /// Changes to a reloaded map, while the old one still exists. What scripts have changed stays.
  void redraw(const world::Terrain& drawn);

  /// Around all tiles that changed since it was last asked. It is empty if none did.
  TileArea take_changes() { return std::exchange(changes_, {}); }

  static constexpr std::size_t most_recent_edits = 4096;
  /// The tiles that were set since this was last asked, or the first so many and one more.
  std::vector<Tile> take_recent_edits() { return std::exchange(recent_edits_, {}); }

  [[nodiscard]] std::uint64_t state() const { return edits_hash_; }

  void checkpoint(Archive& archive);

 private:
  const world::Terrain* drawn_;
  const world::Terrain* current_;
  std::optional<world::Terrain> edited_;
  Version version_;
  TileArea changes_;
  std::vector<Tile> recent_edits_;
  /// Of the tiles that are not as drawn. Changing one back takes it out again.
  std::uint64_t edits_hash_ = 0;
};

}  // namespace passerby::sim
