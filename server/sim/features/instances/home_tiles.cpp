#include "sim/core/blueprint.hpp"
#include "sim/core/commits/committer.hpp"
#include "sim/core/zone_context.hpp"

namespace passerby::sim {
namespace {

/// Stores the tiles that scripts have blocked and opened in a home.
struct HomeTiles {
  ZoneContext& zone;
  Committer& committer;

  Ground::Version stored{};

  void plug_into(Hooks& hooks) {
    if (!zone.furnishing.has_home()) return;
    hooks.starting.subscribe(this, &HomeTiles::recover);
    hooks.phases.committing.subscribe(this, &HomeTiles::store);
  }

  void recover(const records::Recovery& recovery) {
    const auto apply = [this](const auto& pairs, bool open) {
      for (int index = 0; index + 1 < pairs.size(); index += 2) {
        if (const Tile tile{pairs[index], pairs[index + 1]}; zone.terrain().area().contains(tile))
          zone.ground.set_open(tile, open);
      }
    };
    for (const records::Entry& entry : recovery.entries()) {
      apply(entry.tiles().blocked(), false);
      apply(entry.tiles().opened(), true);
    }
    stored = zone.ground.version();
  }

  void store() {
    if (zone.is_closed() || std::exchange(stored, zone.ground.version()).edit == stored.edit) return;
    records::Entry entry;
    entry.set_key("tiles");
    records::TileEdits& edits = *entry.mutable_tiles();
    zone.terrain().area().for_each([&](Tile tile) {
      const bool is_open = zone.terrain().is_open(tile);
      if (is_open == zone.map().terrain.is_open(tile)) return;
      auto& pairs = is_open ? *edits.mutable_opened() : *edits.mutable_blocked();
      pairs.Add(tile.x);
      pairs.Add(tile.y);
    });
    committer.put(entry);
  }

  [[nodiscard]] auto state() const { return std::tie(stored); }
};

}  // namespace

void add_home_tiles(Blueprint& blueprint) {
  blueprint.add_zone_system<HomeTiles>();
}

}  // namespace passerby::sim
