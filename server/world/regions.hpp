#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>
#include "base/geometry.hpp"

namespace passerby::world {

/// Tells which open cells of a grid a path joins, at a price for each change that hardly grows with the grid.
///
/// The grid is cut into square patches, and each patch into the pieces that hang together within it. A region
/// is a set of pieces that touch across the patches' edges. So a door that cuts the map in two costs one
/// patch and a pass over the pieces, and never a flood of either half.
class Regions {
 public:
  using Id = std::uint32_t;
  /// Row-major, with 0 for a blocked cell.
  using Cells = std::span<const std::uint8_t>;

  /// From a cell to the later ones that it shares a side with, by the lowest bits of its row and column. With
  /// none, those are the one to its right and the one below.
  using Links = std::array<std::vector<Tile>, 4>;

  /// It starts stale.
  Regions(std::int32_t width, std::int32_t height, Links links = {});

  /// Notes that a cell has changed. Returns the work that this adds to the next `refresh`, in cells.
  std::size_t touch(std::int32_t x, std::int32_t y);
  [[nodiscard]] bool is_stale() const { return !stale_.empty(); }
  void refresh(Cells open);

  /// Only which patches are stale, since that decides what the next change costs. The rest follows from
  /// `open`.
  template <class Archive>
  void checkpoint(Archive& archive, Cells open) {
    if (archive.is_reading()) refresh(open);
    archive(stale_);
    for (const std::int32_t patch : stale_) patches_.at(patch).is_stale = true;
  }

  /// For an open cell, while nothing is stale.
  [[nodiscard]] Id at(std::int32_t x, std::int32_t y) const {
    return regions_[patches_[patch_at(x, y)].first_piece + pieces_[y * width_ + x]];
  }

 private:
  /// Counted within its patch.
  using Piece = std::uint16_t;

  /// Two pieces that touch: one of a patch, and one of the patch that is so many further on.
  struct Seam {
    Piece own;
    Piece other;
    std::int32_t patches_on;
    bool operator==(const Seam&) const = default;
  };

  struct Patch {
    /// Where its pieces start in `regions_`.
    Id first_piece = 0;
    Piece piece_count = 0;
    bool is_stale = true;
    std::vector<Seam> seams;
  };

  /// A patch's cells, without `right` and `bottom`.
  struct Extent {
    std::int32_t left, top, right, bottom;
  };

  [[nodiscard]] std::int32_t patch_at(std::int32_t x, std::int32_t y) const {
    return (y >> side_bits_) * across_ + (x >> side_bits_);
  }
  [[nodiscard]] Extent extent_of(std::int32_t patch) const;
  void find_pieces(std::int32_t patch, Cells open);
  void find_linked_pieces(std::int32_t patch, Cells open);
  [[nodiscard]] std::span<const Tile> links_of(std::int32_t x, std::int32_t y) const;
  void find_seams(std::int32_t patch, Cells open);
  void join_pieces();

  std::int32_t width_;
  std::int32_t height_;
  Links links_;
  bool has_links_;
  /// A patch's side is 2 to the power of this.
  int side_bits_;
  /// How many patches a row has.
  std::int32_t across_;
  std::vector<Patch> patches_;
  std::vector<std::int32_t> stale_;
  /// By cell.
  std::vector<Piece> pieces_;
  /// By piece, patch after patch.
  std::vector<Id> regions_;
  std::size_t seam_count_ = 0;
};

}  // namespace passerby::world
