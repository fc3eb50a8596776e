#include "memory/arena.hpp"

#include <algorithm>
#include <cstring>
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
      page_table_(budget.count),
      pages_(&page_table_[0], budget.count),
      live_marks_(budget.count * page_bytes / bytes_per_mark_word) {
  for (std::size_t index = 0; index < size_class::count; ++index) {
    bins_.push_back({.segment_bytes = static_cast<std::uint32_t>(size_class::bytes(index))});
  }
}

void* Arena::allocate(std::size_t bytes) {
  if (bytes > largest_segment_bytes) [[unlikely]] {
    return take_run(find_run(bytes), bytes);
  }
  return allocate(static_cast<BinId>(size_class::of(bytes)));
}

void* Arena::allocate_zeroed(std::size_t bytes) {
  const std::span<Page> run = bytes > largest_segment_bytes ? find_run(bytes) : std::span<Page>();
  const bool is_zero =
      !run.empty() && std::ranges::count(run, Page::Use::untouched, &Page::use) == std::ssize(run);
  void* segment = is_zero ? take_run(run, bytes) : allocate(bytes);
  return is_zero || segment == nullptr ? segment : std::memset(segment, 0, bytes);
}

void* Arena::allocate(BinId bin_id) {
  Bin& bin = bins_[raw(bin_id)];
  void* segment = bin.station.take_from_shelf();
  if (segment == nullptr) [[unlikely]] {
    segment = take_from_a_page(bin_id);
    if (segment == nullptr) return nullptr;
  }
  ++pages_[offset_of(segment) / page_bytes].live;
  ++bin.live;
  return hand_out(segment, bin.segment_bytes);
}

inline void Arena::require_live(std::size_t offset) const {
  ensure((live_marks_[offset / bytes_per_mark_word] & mark_bit(offset)) != 0, "a segment is released once");
}

void Arena::release(void* segment) {
  const std::size_t offset = offset_of(segment);
  ensure(offset < pages_.size() * page_bytes, "a segment returns to the arena that it came from");
  require_live(offset);
  if (const Page& page = pages_[offset / page_bytes]; is_poisoning)
    poison(segment, page.use == Page::Use::run ? page.live * page_bytes - page_header_bytes
                                               : bins_[raw(page.bin)].segment_bytes);
  batch_[batched_++] = segment;
  if (batched_ == batch_.size()) [[unlikely]] {
    sort_released();
  }
}

[[gnu::noinline]] void Arena::sort_released() {
  for (void* segment : std::span(batch_).first(std::exchange(batched_, 0))) sort(segment);
}

inline void Arena::sort(void* segment) {
  const std::size_t offset = offset_of(segment);
  // It may be in the batch twice.
  require_live(offset);
  live_marks_[offset / bytes_per_mark_word] ^= mark_bit(offset);
  Page& page = pages_[offset / page_bytes];
  if (page.use == Page::Use::run) [[unlikely]] {
    return vacate_run(page);
  }
  Bin& bin = bins_[raw(page.bin)];
  bin.station.keep(page, segment, bin.segment_bytes);
  --bin.live;
  if (--page.live == 0 && !page.pinned) [[unlikely]] {
    take_back(bin, page);
  }
}

// These three stay out of line, so that the usual allocation and release save no registers.

[[gnu::noinline]] void* Arena::take_from_a_page(BinId bin_id) {
  Bin& bin = bins_[raw(bin_id)];
  if (bin.station.next_page() == nullptr && bin.current == nullptr) {
    sort_released();
    if (void* shelved = bin.station.take_from_shelf()) return shelved;
  }
  if (Page* page = bin.station.next_page()) return bin.station.take(*page);
  return bin.current != nullptr || add_page(bin_id) ? cut(bin) : nullptr;
}

[[gnu::noinline]] void Arena::take_back(Bin& bin, Page& page) {
  bin.station.forget(page, {address_of(page), page_bytes});
  if (bin.current == &page) bin.current = nullptr;
  vacate(page);
}

[[gnu::noinline]] void Arena::vacate_run(Page& first) {
  for (Page& part : std::span(&first, first.live)) vacate(part);
}

Arena& Arena::of(const void* segment) {
  const std::size_t into_page = reinterpret_cast<std::uintptr_t>(segment) % page_bytes;
  return **reinterpret_cast<Arena* const*>(static_cast<const std::byte*>(segment) - into_page);
}

BinId Arena::open_bin(std::size_t bytes, std::size_t prewarmed, const char* purpose) {
  ensure(bytes > 0 && bytes <= largest_segment_bytes, "a bin's segments fit in a page");
  sort_released();
  const std::size_t granules = (bytes + granule_bytes - 1) / granule_bytes;
  const auto id = static_cast<BinId>(bins_.size());
  Bin& bin = bins_.emplace_back(
      Bin{.segment_bytes = static_cast<std::uint32_t>(granules * granule_bytes), .purpose = purpose});
  const std::size_t in_a_page = (page_bytes - page_header_bytes) / bin.segment_bytes;
  const std::size_t wanted = (prewarmed + in_a_page - 1) / in_a_page;
  if (wanted > pages_.size() - in_use_.count) throw std::length_error("what is pre-warmed does not fit");
  in_use_.count += bin.promised_pages = wanted;
  return id;
}

BinId Arena::bin_of(const void* segment) const {
  return pages_[offset_of(segment) / page_bytes].bin;
}

std::size_t Arena::live_segments(BinId bin) const {
  const auto is_of_the_bin = [&](const void* segment) {
    const Page& page = pages_[offset_of(segment) / page_bytes];
    return page.use == Page::Use::segments && page.bin == bin;
  };
  return bins_[raw(bin)].live - std::ranges::count_if(std::span(batch_).first(batched_), is_of_the_bin);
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
  if (page.use == Page::Use::empty) empty_pages_.remove(page);
  page = {.uncut_offset = page_header_bytes, .use = use};
  ++in_use_.count;
  poison(address_of(page), page_bytes);
}

void Arena::write_header(const Page& page) {
  unpoison(address_of(page), page_header_bytes);
  new (address_of(page)) Arena*(this);
}

void Arena::vacate(Page& page) {
  poison(address_of(page) + page_header_bytes, page_bytes - page_header_bytes);
  page.use = Page::Use::empty;
  empty_pages_.push(page);
  --in_use_.count;
}

bool Arena::add_page(BinId bin_id) {
  Bin& bin = bins_[raw(bin_id)];
  const bool is_promised = bin.promised_pages > 0;
  if (is_promised) {
    --bin.promised_pages;
    --in_use_.count;
  }
  if (in_use_.count == pages_.size()) return false;
  Page* page = empty_pages_.front();
  for (; page == nullptr; ++first_untouched_) {
    if (pages_[first_untouched_].use == Page::Use::untouched) page = &pages_[first_untouched_];
  }
  claim(*page, Page::Use::segments);
  write_header(*page);
  page->bin = bin_id;
  page->pinned = is_promised;
  bin.current = page;
  return true;
}

void* Arena::cut(Bin& bin) {
  Page& page = *bin.current;
  std::byte* segment = address_of(page) + page.uncut_offset;
  page.uncut_offset += bin.segment_bytes;
  if (page.uncut_offset + bin.segment_bytes > page_bytes) bin.current = nullptr;
  return segment;
}

std::span<Page> Arena::find_run(std::size_t bytes) {
  sort_released();
  if (bytes > pages_.size() * page_bytes) return {};
  const std::size_t wanted = (page_header_bytes + bytes + page_bytes - 1) / page_bytes;
  if (wanted > pages_.size() - in_use_.count) return {};

  // Single pages are first taken from the low end, so runs are likeliest at the high one.
  std::size_t found = 0;
  for (Page& page : pages_ | std::views::reverse) {
    found = page.is_free() ? found + 1 : 0;
    if (found == wanted) return {&page, wanted};
  }
  return {};
}

void* Arena::take_run(std::span<Page> run, std::size_t bytes) {
  if (run.empty()) return nullptr;
  for (Page& page : run) claim(page, Page::Use::run);
  write_header(run.front());
  run.front().live = static_cast<std::uint32_t>(run.size());
  return hand_out(address_of(run.front()) + page_header_bytes, bytes);
}

void* Arena::hand_out(void* segment, std::size_t bytes) {
  const std::size_t offset = offset_of(segment);
  live_marks_[offset / bytes_per_mark_word] |= mark_bit(offset);
  unpoison(segment, bytes);
  return segment;
}

}  // namespace passerby::memory
