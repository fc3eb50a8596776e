#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "base/geometry.hpp"

namespace passerby::world {

/// Entries sorted by the square cell that they lie in. It is filled afresh rather than updated: when
/// most things move, a counting sort is cheaper, and it leaves each row of cells in one stretch of memory.
template <class Entry>
class SpatialGrid {
 public:
  /// A cell's side is 2 to the power of `cell_bits`, in millitiles.
  explicit SpatialGrid(TileArea area, int cell_bits = 13)
      : origin_{area.origin.x * one_tile, area.origin.y * one_tile},
        cell_bits_(cell_bits),
        columns_((area.width * one_tile >> cell_bits) + 1),
        rows_((area.height * one_tile >> cell_bits) + 1) {}

  /// Replaces the entries with those that `source` passes to its argument, as `add(position, entry)`.
  template <class Source>
  void fill(const Source& source) {
    unsorted_.clear();
    starts_.assign(static_cast<std::size_t>(columns_) * rows_ + 2, 0);
    source([this](Vec position, const Entry& entry) {
      const auto cell = static_cast<std::uint32_t>(row_of(position.y) * columns_ + column_of(position.x));
      unsorted_.push_back({entry, cell});
      ++starts_[cell + 2];
    });
    // Placing a cell's entries advances `starts_[cell + 1]` from that cell's start to the next one's.
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    entries_.resize(unsorted_.size());
    for (const auto& [entry, cell] : unsorted_) entries_[starts_[cell + 1]++] = entry;
  }

  [[nodiscard]] std::span<const Entry> entries() const { return entries_; }

  /// Visits every entry within `radius` of `centre`, and some beyond.
  template <class Visitor>
  void visit_around(Vec centre, Millitiles radius, const Visitor& visitor) const {
    visit_stretches(centre, radius, [&](std::uint32_t begin, std::uint32_t end) {
      for (const Entry& entry : entries().subspan(begin, end - begin)) visitor(entry);
    });
  }

  /// The same entries, as `visitor(begin, end)` with indices into `entries`.
  template <class Visitor>
  void visit_stretches(Vec centre, Millitiles radius, const Visitor& visitor) const {
    const std::int32_t left = column_of(centre.x - radius);
    const std::int32_t right = column_of(centre.x + radius);
    const std::int32_t bottom = row_of(centre.y + radius);
    for (std::int32_t row = row_of(centre.y - radius); row <= bottom; ++row) {
      visitor(starts_[row * columns_ + left], starts_[row * columns_ + right + 1]);
    }
  }

  /// If not, `visit_around` would find nothing.
  [[nodiscard]] bool has_any_around(Vec centre, Millitiles radius) const {
    bool has_any = false;
    if (!entries_.empty())
      visit_stretches(centre, radius,
                      [&](std::uint32_t begin, std::uint32_t end) { has_any |= begin != end; });
    return has_any;
  }

  [[nodiscard]] auto state() const { return std::tie(starts_, entries_); }

 private:
  struct Unsorted {
    Entry entry;
    std::uint32_t cell;
  };

  [[nodiscard]] std::int32_t column_of(Millitiles x) const {
    return std::clamp((x - origin_.x) >> cell_bits_, 0, columns_ - 1);
  }

  [[nodiscard]] std::int32_t row_of(Millitiles y) const {
    return std::clamp((y - origin_.y) >> cell_bits_, 0, rows_ - 1);
  }

  Vec origin_;
  int cell_bits_;
  std::int32_t columns_;
  std::int32_t rows_;
  std::vector<Unsorted> unsorted_;
  std::vector<std::uint32_t> starts_;
  std::vector<Entry> entries_;
};

}  // namespace passerby::world
