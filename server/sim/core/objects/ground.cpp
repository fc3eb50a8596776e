#include "sim/core/objects/ground.hpp"

namespace passerby::sim {

std::size_t Ground::set_open(Tile tile, bool open) {
  if (current_->is_open(tile) == open) return 0;
  // A cell is copied many times faster than it is looked at.
  const std::size_t copying = edited_ ? 0 : drawn_->cell_count() / 16;
  if (!edited_) {
    current_ = &edited_.emplace(*drawn_);
    ++version_.copy;
  }
  ++version_.edit;
  edits_hash_ ^= scramble(static_cast<std::uint64_t>(current_->cell_of(tile)));
  changes_ = bounds_of(changes_, area_of(tile));
  if (recent_edits_.size() <= most_recent_edits) recent_edits_.push_back(tile);
  return copying + edited_->set_open(tile, open);
}

void Ground::checkpoint(Archive& archive) {
  std::vector<Tile> edits;
  if (edited_) {
    drawn_->area().for_each([&](Tile tile) {
      if (edited_->is_open(tile) != drawn_->is_open(tile)) edits.push_back(tile);
    });
  }
  const bool has_a_copy = archive.pass(edited_.has_value());
  archive(edits);
  if (archive.is_reading() && has_a_copy) {
    current_ = &edited_.emplace(*drawn_);
    for (const Tile tile : edits) {
      if (!drawn_->area().contains(tile)) Archive::damaged();
      edited_->set_open(tile, !drawn_->is_open(tile));
    }
  }
  if (edited_) edited_->checkpoint_regions(archive);
  archive(version_, changes_, recent_edits_, edits_hash_);
}

void Ground::redraw(const world::Terrain& drawn) {
  const world::Terrain& before = *std::exchange(drawn_, &drawn);
  ++version_.copy;
  if (!edited_) current_ = drawn_;
  if (drawn.has_same_tiles_as(before)) return;

  current_ = drawn_;
  edits_hash_ = 0;
  if (const std::optional<world::Terrain> edited = std::exchange(edited_, std::nullopt)) {
    before.area().for_each([&](Tile tile) {
      if (edited->is_open(tile) != before.is_open(tile) && drawn.area().contains(tile))
        set_open(tile, edited->is_open(tile));
    });
  }
  changes_ = bounds_of(before.area(), drawn.area());
}

}  // namespace passerby::sim
