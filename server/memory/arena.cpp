#include "memory/arena.hpp"

#include <ranges>
#include <span>
#include <stdexcept>

#include "base/ensure.hpp"
#include "base/ids.hpp"
#include "memory/poison.hpp"

namespace passerby::memory {
namespace {

/// A page begins with a pointer to its arena, padded to keep segments on cache lines.
constexpr std::size_t page_header_bytes = 64;

constexpr std::size_t bytes_per_mark_word = granule_bytes * 64;

constexpr std::uint64_t mark_bit(std::size_t offset) {
  return std::uint64_t{1} << (offset / granule_bytes % 64);
}

}  // namespace

Arena::Arena(Pool& pool, Pages budget)
    : grant_(pool, budget),
      begin_(grant_.begin()),
      pages_(budget.count),
      live_marks_(budget.count * page_bytes / bytes_per_mark_word) {
  for (Page& page : pages_ | std::views::reverse) empty_pages_.push(page);
  for (std::size_t index = 0; index < size_class::count; ++index) {
    bins_.push_back({.segment_bytes = static_cast<std::uint32_t>(size_class::bytes(index))});
  }
}

void* Arena::allocate(std::size_t bytes) {
  if (bytes > largest_segment_bytes) [[unlikely]] {
    return allocate_run(bytes);
  }
  return allocate(static_cast<BinId>(size_class::of(bytes)));
}

void* Arena::allocate(BinId bin_id) {
  Bin& bin = bins_[raw(bin_id)];
  void* segment = nullptr;
  Page* page = bin.station.next_page();
  if (page != nullptr) {
    segment = bin.station.take(*page);
  } else {
    if (bin.current == nullptr && !add_page(bin_id)) return nullptr;
    page = bin.current;
    segment = cut(bin);
  }
  ++page->live;
  ++bin.live;
  return hand_out(segment, bin.segment_bytes);
}

void Arena::release(void* segment) {
  // It will be written to, and may arrive while its mark is read.
  __builtin_prefetch(segment, 1);
  const std::size_t offset = offset_of(segment);
  ensure(offset < pages_.size() * page_bytes, "a segment returns to the arena that it came from");
  std::uint64_t& marks = live_marks_[offset / bytes_per_mark_word];
  ensure((marks & mark_bit(offset)) != 0, "a segment is released once");
  marks ^= mark_bit(offset);

  Page& page = pages_[offset / page_bytes];
  if (page.use == Page::Use::run) [[unlikely]] {
    for (Page& part : std::span(&page, page.live)) vacate(part);
    return;
  }
  Bin& bin = bins_[raw(page.bin)];
  bin.station.keep(page, segment, bin.segment_bytes);
  --bin.live;
  if (--page.live == 0 && !page.pinned) {
    bin.station.forget(page);
    if (bin.current == &page) bin.current = nullptr;
    vacate(page);
  }
}

Arena& Arena::of(const void* segment) {
  const std::size_t into_page = reinterpret_cast<std::uintptr_t>(segment) % page_bytes;
  return **reinterpret_cast<Arena* const*>(static_cast<const std::byte*>(segment) - into_page);
}

BinId Arena::open_bin(std::size_t bytes, std::size_t prewarmed, const char* purpose) {
  ensure(bytes > 0 && bytes <= largest_segment_bytes, "a bin's segments fit in a page");
  const std::size_t granules = (bytes + granule_bytes - 1) / granule_bytes;
  const auto id = static_cast<BinId>(bins_.size());
  Bin& bin = bins_.emplace_back(
      Bin{.segment_bytes = static_cast<std::uint32_t>(granules * granule_bytes), .purpose = purpose});
  for (std::size_t ready = 0; ready < prewarmed; ++ready) {
    if (bin.current == nullptr && !add_page(id)) throw std::length_error("what is pre-warmed does not fit");
    Page& page = *bin.current;
    page.pinned = true;
    bin.station.keep(page, cut(bin), bin.segment_bytes);
  }
  return id;
}

std::size_t Arena::live_segments(BinId bin) const {
  return bins_[raw(bin)].live;
}

std::vector<PageReport> Arena::survey() const {
  std::vector<PageReport> reports;
  for (std::size_t index = 0; index < pages_.size(); ++index) {
    const Page& page = pages_[index];
    if (page.use == Page::Use::run) reports.push_back({index, "large", page_bytes, 1, 1, 0, false});
    if (page.use != Page::Use::segments) continue;
    const Bin& bin = bins_[raw(page.bin)];
    const std::size_t segments_cut = (page.uncut_offset - page_header_bytes) / bin.segment_bytes;
    reports.push_back({index, bin.purpose, bin.segment_bytes,
                       (page_bytes - page_header_bytes) / bin.segment_bytes, page.live,
                       segments_cut - page.live, page.pinned});
  }
  return reports;
}

std::byte* Arena::address_of(const Page& page) const {
  return begin_ + static_cast<std::size_t>(&page - pages_.data()) * page_bytes;
}

std::size_t Arena::offset_of(const void* segment) const {
  return reinterpret_cast<std::uintptr_t>(segment) - reinterpret_cast<std::uintptr_t>(begin_);
}

void Arena::claim(Page& page, Page::Use use) {
  empty_pages_.remove(page);
  page = {.uncut_offset = page_header_bytes, .use = use};
  ++in_use_.count;
  std::byte* address = address_of(page);
  poison(address, page_bytes);
  unpoison(address, page_header_bytes);
  new (address) Arena*(this);
}

void Arena::vacate(Page& page) {
  poison(address_of(page) + page_header_bytes, page_bytes - page_header_bytes);
  page.use = Page::Use::empty;
  empty_pages_.push(page);
  --in_use_.count;
}

bool Arena::add_page(BinId bin) {
  Page* page = empty_pages_.front();
  if (page == nullptr) return false;
  claim(*page, Page::Use::segments);
  page->bin = bin;
  bins_[raw(bin)].current = page;
  return true;
}

void* Arena::cut(Bin& bin) {
  Page& page = *bin.current;
  std::byte* segment = address_of(page) + page.uncut_offset;
  page.uncut_offset += bin.segment_bytes;
  if (page.uncut_offset + bin.segment_bytes > page_bytes) bin.current = nullptr;
  return segment;
}

void* Arena::allocate_run(std::size_t bytes) {
  if (bytes > pages_.size() * page_bytes) return nullptr;
  const std::size_t wanted = (page_header_bytes + bytes + page_bytes - 1) / page_bytes;
  // Single pages are first taken from the low end, so runs are likeliest at the high one.
  std::size_t found = 0;
  for (Page& page : pages_ | std::views::reverse) {
    found = page.use == Page::Use::empty ? found + 1 : 0;
    if (found == wanted) {
      for (Page& part : std::span(&page, wanted)) claim(part, Page::Use::run);
      page.live = static_cast<std::uint32_t>(wanted);
      return hand_out(address_of(page) + page_header_bytes, bytes);
    }
  }
  return nullptr;
}

void* Arena::hand_out(void* segment, std::size_t bytes) {
  const std::size_t offset = offset_of(segment);
  live_marks_[offset / bytes_per_mark_word] |= mark_bit(offset);
  unpoison(segment, bytes);
  return segment;
}

}  // namespace passerby::memory
