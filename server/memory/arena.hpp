#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/pinned.hpp"
#include "memory/garbage_station.hpp"
#include "memory/mapping.hpp"
#include "memory/page.hpp"
#include "memory/pool.hpp"
#include "memory/size_class.hpp"

namespace passerby::memory {

/// A page, for whoever looks on. One of a run counts as a single segment.
struct PageReport {
  std::size_t index;
  const char* purpose;
  std::size_t segment_bytes;
  std::size_t capacity;
  std::size_t live;
  /// In the garbage station.
  std::size_t released;
  bool pinned;
};

/// One zone's share of the pool: its pages, cut into segments. Allocation and release take constant
/// time, and a refusal (null) depends only on the calls made before it. One thread uses it at a time.
class Arena : Pinned {
 public:
  Arena(Pool& pool, Pages budget);

  [[nodiscard]] void* allocate(std::size_t bytes);
  [[nodiscard]] void* allocate(BinId bin);

  /// Pages that have never been used are zero already, and take no memory until they are written to.
  [[nodiscard]] void* allocate_zeroed(std::size_t bytes);

  /// Segments are sorted into the garbage station a batch at a time, so that the cache misses overlap. A
  /// double release stops the process, before the segment can be used again.
  void release(void* segment);
  /// Ends the batch now. Nothing is refused, and no page is taken, without that.
  void sort_released();

  /// The arena that handed out `segment`. It spares every owner a pointer of its own.
  static Arena& of(const void* segment);

  /// A bin whose pages no other shares. Pages for `prewarmed` segments are promised to it now, and stay with
  /// it for good. They take no memory until it needs them. Throws `std::length_error` if they do not fit.
  [[nodiscard]] BinId open_bin(std::size_t bytes, std::size_t prewarmed, const char* purpose);

  [[nodiscard]] std::size_t live_segments(BinId bin) const;
  /// Zones of one game open their bins in the same order, so it means the same in each.
  [[nodiscard]] BinId bin_of(const void* segment) const;
  /// With those that are promised, and those that the present batch will empty.
  [[nodiscard]] Pages pages_in_use() const { return in_use_; }
  /// The pages in use, in order of address.
  [[nodiscard]] std::vector<PageReport> survey() const;

 private:
  struct Bin {
    std::uint32_t segment_bytes = 0;
    std::uint32_t live = 0;
    std::size_t promised_pages = 0;
    GarbageStation station;
    /// The page that new segments are cut from, while it has room for one.
    Page* current = nullptr;
    const char* purpose = "values";
  };

  [[nodiscard]] std::byte* address_of(const Page& page) const;
  [[nodiscard]] std::size_t offset_of(const void* segment) const;

  void claim(Page& page, Page::Use use);
  void write_header(const Page& page);
  void vacate(Page& page);
  void vacate_run(Page& first);
  /// One of its pages, in which nothing lives any more.
  void take_back(Bin& bin, Page& page);
  void require_live(std::size_t offset) const;
  void sort(void* segment);
  void* take_from_a_page(BinId bin);
  bool add_page(BinId bin);
  void* cut(Bin& bin);
  /// Free pages side by side, or none.
  std::span<Page> find_run(std::size_t bytes);
  void* take_run(std::span<Page> run, std::size_t bytes);
  void* hand_out(void* segment, std::size_t bytes);

  Pool::Grant grant_;
  std::byte* begin_;
  SparseTable<Page> page_table_;
  std::span<Page> pages_;
  /// Those that have been used. The untouched ones all come from this index on.
  PageList empty_pages_;
  std::size_t first_untouched_ = 0;
  Pages in_use_;
  std::vector<Bin> bins_;
  std::array<void*, 16> batch_{};
  std::size_t batched_ = 0;
  /// A bit for each granule, set where a segment in use begins.
  SparseTable<std::uint64_t> live_marks_;
};

}  // namespace passerby::memory
