#pragma once

#include <cstddef>
#include <string>
#include <type_traits>

#include "base/pinned.hpp"

namespace passerby::memory {

/// For the end of a message about a lack of memory: the limit that this process is under, if any.
std::string hint_at_limit();

/// Zeroed address space that takes up memory only where it is touched.
class Mapping : Pinned {
 public:
  /// Throws `std::runtime_error` if the system refuses.
  explicit Mapping(std::size_t bytes);
  ~Mapping();

  [[nodiscard]] std::byte* begin() const { return begin_; }

 private:
  std::byte* begin_;
  std::size_t bytes_;
};

/// A large table of which most is usually never visited.
template <class Element>
  requires std::is_trivially_copyable_v<Element>
class SparseTable {
 public:
  explicit SparseTable(std::size_t size) : mapping_(size * sizeof(Element)) {}

  Element& operator[](std::size_t index) const { return reinterpret_cast<Element*>(mapping_.begin())[index]; }

 private:
  Mapping mapping_;
};

}  // namespace passerby::memory
