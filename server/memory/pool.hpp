#pragma once

#include <cstddef>
#include <map>
#include <mutex>

#include "base/pinned.hpp"
#include "memory/mapping.hpp"

namespace passerby::memory {

constexpr std::size_t page_bytes = std::size_t{64} * 1024;

struct Pages {
  std::size_t count = 0;

  static constexpr Pages from_megabytes(std::size_t megabytes) { return {(megabytes << 20) / page_bytes}; }
};

/// The one block reserved at start-up, cut into equal pages. Any thread may use it.
class Pool : Pinned {
 public:
  /// A zone's page budget. The pages lie side by side, so that whether a run of them can be
  /// found depends on that zone alone.
  class Grant : Pinned {
   public:
    /// Throws `std::runtime_error` if the pool has no such room.
    Grant(Pool& pool, Pages pages);
    ~Grant();

    [[nodiscard]] std::byte* begin() const { return pool_.first_page_ + first_ * page_bytes; }
    [[nodiscard]] Pages pages() const { return pages_; }

   private:
    Pool& pool_;
    Pages pages_;
    std::size_t first_;
  };

  explicit Pool(Pages pages);

 private:
  std::size_t take(Pages pages);
  void give_back(std::size_t first, Pages pages);

  Mapping block_;
  std::byte* first_page_;
  std::mutex mutex_;
  /// The stretches that no zone has: by its first page, each one's length.
  std::map<std::size_t, std::size_t> free_;
};

}  // namespace passerby::memory
