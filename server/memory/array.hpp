#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <utility>

#include "memory/arena.hpp"

namespace passerby::memory {

/// A fixed number of elements in an arena.
template <class Element>
class Array {
 public:
  Array() = default;
  Array(Array&& other) noexcept
      : elements_(std::exchange(other.elements_, nullptr)), size_(std::exchange(other.size_, 0)) {}

  Array& operator=(Array other) noexcept {
    std::swap(elements_, other.elements_);
    std::swap(size_, other.size_);
    return *this;
  }

  ~Array() {
    if (elements_ == nullptr) return;
    std::destroy_n(elements_, size_);
    Arena::of(elements_).release(elements_);
  }

  /// Value-initialised elements; nothing if the arena refuses.
  static std::optional<Array> make(Arena& arena, std::size_t size) {
    Array array;
    if (size == 0) return array;
    array.elements_ = static_cast<Element*>(arena.allocate(size * sizeof(Element)));
    if (array.elements_ == nullptr) return std::nullopt;
    std::uninitialized_value_construct_n(array.elements_, size);
    array.size_ = size;
    return array;
  }

  /// The same for a table of plain elements that are all zeros, of which much may never be touched.
  static std::optional<Array> make_zeroed(Arena& arena, std::size_t size)
    requires std::is_trivially_copyable_v<Element>
  {
    Array array;
    array.elements_ = static_cast<Element*>(arena.allocate_zeroed(size * sizeof(Element)));
    if (array.elements_ == nullptr) return std::nullopt;
    array.size_ = size;
    return array;
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] Element* begin() const { return elements_; }
  [[nodiscard]] Element* end() const { return elements_ + size_; }
  Element& operator[](std::size_t index) const { return elements_[index]; }

 private:
  Element* elements_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace passerby::memory
