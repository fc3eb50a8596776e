#include "world/regions.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <ranges>
#include <utility>

namespace passerby::world {
namespace {

constexpr int least_side_bits = 3;
constexpr int most_side_bits = 6;

/// A change costs the cells of one patch and the number of patches, so the two are kept about equal.
int side_bits_for(std::int64_t cells) {
  int bits = least_side_bits;
  while (bits < most_side_bits && cells >> (4 * bits) > 2) ++bits;
  return bits;
}

/// Disjoint sets, in which each number's parent is never greater than itself.
template <class Number>
struct Forest {
  std::span<Number> parents;

  Number root_of(Number member) {
    while (parents[member] != member) member = parents[member] = parents[parents[member]];
    return member;
  }

  void unite(Number a, Number b) {
    a = root_of(a);
    b = root_of(b);
    parents[std::max(a, b)] = std::min(a, b);
  }

  /// Puts the number of its set, counted from 0, in place of each parent. Returns how many sets there are.
  Number number_sets() {
    Number count = 0;
    for (std::size_t member = 0; member < parents.size(); ++member)
      parents[member] = parents[member] == member ? count++ : parents[parents[member]];
    return count;
  }
};

}  // namespace

Regions::Regions(std::int32_t width, std::int32_t height, Links links)
    : width_(width),
      height_(height),
      links_(std::move(links)),
      has_links_(links_ != Links()),
      side_bits_(side_bits_for(std::int64_t{width} * height)),
      across_(((width - 1) >> side_bits_) + 1),
      patches_(patch_at(width - 1, height - 1) + 1),
      stale_(patches_.size()),
      pieces_(static_cast<std::size_t>(width) * height) {
  std::iota(stale_.begin(), stale_.end(), 0);
}

std::size_t Regions::touch(std::int32_t x, std::int32_t y) {
  const std::int32_t patch = patch_at(x, y);
  if (std::exchange(patches_[patch].is_stale, true)) return 0;
  const std::size_t joining = is_stale() ? 0 : patches_.size() + regions_.size() + seam_count_;
  stale_.push_back(patch);
  return joining + (std::size_t{1} << (2 * side_bits_));
}

void Regions::refresh(Cells open) {
  for (const std::int32_t patch : stale_)
    has_links_ ? find_linked_pieces(patch, open) : find_pieces(patch, open);
  for (const std::int32_t patch : stale_) {
    find_seams(patch, open);
    const std::array touching{patch - 1, patch - across_, patch + 1, patch - across_ - 1,
                              patch - across_ + 1};
    for (const std::int32_t other : std::span(touching).first(has_links_ ? touching.size() : 2)) {
      if (other >= 0 && std::cmp_less(other, patches_.size()) && !patches_[other].is_stale)
        find_seams(other, open);
    }
  }
  for (const std::int32_t patch : stale_) patches_[patch].is_stale = false;
  stale_.clear();
  join_pieces();
}

Regions::Extent Regions::extent_of(std::int32_t patch) const {
  const std::int32_t left = (patch % across_) << side_bits_;
  const std::int32_t top = (patch / across_) << side_bits_;
  return {left, top, std::min(left + (1 << side_bits_), width_), std::min(top + (1 << side_bits_), height_)};
}

/// Numbers each row's runs of open cells, and unites those that touch. With no corner cutting, a diagonal
/// step joins nothing that straight steps do not.
void Regions::find_pieces(std::int32_t patch, Cells open) {
  const auto [left, top, right, bottom] = extent_of(patch);
  std::array<Piece, (1 << (2 * most_side_bits)) / 2> parents;
  Forest<Piece> runs{parents};
  Piece count = 0;
  for (std::int32_t y = top; y < bottom; ++y) {
    for (std::int32_t x = left, cell = y * width_ + left; x < right; ++x, ++cell) {
      if (open[cell] == 0) continue;
      const bool starts_run = x == left || open[cell - 1] == 0;
      if (starts_run) {
        parents[count] = count;
        ++count;
      }
      pieces_[cell] = static_cast<Piece>(count - 1);
      if (y > top && open[cell - width_] != 0 && (starts_run || open[cell - width_ - 1] == 0))
        runs.unite(pieces_[cell], pieces_[cell - width_]);
    }
  }
  patches_[patch].piece_count = Forest<Piece>{std::span(parents).first(count)}.number_sets();
  for (std::int32_t y = top; y < bottom; ++y) {
    for (std::int32_t cell = y * width_ + left; cell < y * width_ + right; ++cell) {
      if (open[cell] != 0) pieces_[cell] = parents[pieces_[cell]];
    }
  }
}

void Regions::find_linked_pieces(std::int32_t patch, Cells open) {
  const auto [left, top, right, bottom] = extent_of(patch);
  const TileArea cells{{left, top}, right - left, bottom - top};
  const auto index_of = [this](Tile cell) { return cell.y * width_ + cell.x; };
  std::vector<Piece> parents;
  cells.for_each([&](Tile cell) {
    if (open[index_of(cell)] != 0)
      parents.push_back(pieces_[index_of(cell)] = static_cast<Piece>(parents.size()));
  });
  Forest<Piece> forest{parents};
  cells.for_each([&](Tile cell) {
    for (const Tile link : links_of(cell.x, cell.y)) {
      const Tile other{cell.x + link.x, cell.y + link.y};
      if (open[index_of(cell)] != 0 && cells.contains(other) && open[index_of(other)] != 0)
        forest.unite(pieces_[index_of(cell)], pieces_[index_of(other)]);
    }
  });
  patches_[patch].piece_count = forest.number_sets();
  cells.for_each([&](Tile cell) {
    if (open[index_of(cell)] != 0) pieces_[index_of(cell)] = parents[pieces_[index_of(cell)]];
  });
}

std::span<const Tile> Regions::links_of(std::int32_t x, std::int32_t y) const {
  static constexpr std::array<Tile, 2> of_squares{{{1, 0}, {0, 1}}};
  return has_links_ ? std::span<const Tile>(links_[2 * (y & 1) + (x & 1)]) : of_squares;
}

void Regions::find_seams(std::int32_t patch, Cells open) {
  const auto [left, top, right, bottom] = extent_of(patch);
  std::vector<Seam>& seams = patches_[patch].seams;
  seam_count_ -= seams.size();
  seams.clear();
  const auto look_across = [&](std::int32_t x, std::int32_t y) {
    for (const Tile link : links_of(x, y)) {
      const Tile other{x + link.x, y + link.y};
      if (!TileArea{{}, width_, height_}.contains(other) || patch_at(other.x, other.y) == patch) continue;
      const std::int32_t cell = y * width_ + x;
      const std::int32_t its_cell = other.y * width_ + other.x;
      if (open[cell] == 0 || open[its_cell] == 0) continue;
      const Seam seam{pieces_[cell], pieces_[its_cell], patch_at(other.x, other.y) - patch};
      if (std::ranges::count(seams | std::views::reverse | std::views::take(3), seam) == 0)
        seams.push_back(seam);
    }
  };
  for (std::int32_t y = top; y < bottom - 1; ++y) {
    look_across(left, y);
    look_across(right - 1, y);
  }
  for (std::int32_t x = left; x < right; ++x) look_across(x, bottom - 1);
  seam_count_ += seams.size();
}

void Regions::join_pieces() {
  Id count = 0;
  for (Patch& patch : patches_) patch.first_piece = std::exchange(count, count + patch.piece_count);
  regions_.resize(count);
  std::iota(regions_.begin(), regions_.end(), 0);
  Forest<Id> pieces{regions_};
  for (std::size_t patch = 0; patch < patches_.size(); ++patch) {
    for (const Seam seam : patches_[patch].seams) {
      pieces.unite(patches_[patch].first_piece + seam.own,
                   patches_[patch + seam.patches_on].first_piece + seam.other);
    }
  }
  pieces.number_sets();
}

}  // namespace passerby::world
