#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

#include "base/phrase.hpp"
#include "memory/size_class.hpp"

namespace passerby::memory {

class Arena;

/// An immutable string in an arena. Copies share it, and the last one releases it.
class Text {
 public:
  Text() = default;
  Text(const Text& other) noexcept : shared_(other.shared_) {
    if (shared_ != nullptr) ++shared_->owners;
  }
  Text(Text&& other) noexcept : shared_(std::exchange(other.shared_, nullptr)) {}

  Text& operator=(Text other) noexcept {
    std::swap(shared_, other.shared_);
    return *this;
  }

  ~Text() {
    if (shared_ != nullptr && --shared_->owners == 0) release();
  }

  /// Nothing if the arena refuses.
  static std::optional<Text> make(Arena& arena, std::string_view characters) {
    return make(arena, {characters, {}});
  }
  static std::optional<Text> make(Arena& arena, PhraseView phrase);

  [[nodiscard]] std::string_view view() const {
    if (shared_ == nullptr) return {};
    return {reinterpret_cast<const char*>(shared_ + 1), shared_->size};
  }

  [[nodiscard]] PhraseView phrase() const {
    const std::string_view characters = view();
    return {characters,
            {characters.data() + characters.size(), shared_ == nullptr ? 0 : shared_->gloss_size}};
  }

  /// Remembers the result, so a script's literal name is hashed once however often it is looked up.
  /// All texts of an arena must be given the same function.
  template <class Hash>
  [[nodiscard]] std::uint32_t hash(const Hash& function) const {
    if (shared_ == nullptr) return function(view());
    if (shared_->hash == 0) shared_->hash = function(view());
    return shared_->hash;
  }

 private:
  friend class TextSlab;

  /// The characters follow, and then the gloss.
  struct Shared {
    std::uint32_t owners;
    std::uint32_t size;
    std::uint32_t hash;
    std::uint32_t gloss_size;
  };

  static std::optional<Text> make_in(void* segment, PhraseView phrase);
  void release();

  Shared* shared_ = nullptr;
};

/// Pre-warmed room for texts that must not be refused when the rest of the arena is used up.
class TextSlab {
 public:
  /// Throws `std::length_error` if the arena has no such room.
  TextSlab(Arena& arena, std::size_t longest_bytes, std::size_t count);

  /// A longer text comes from the arena at large.
  [[nodiscard]] std::optional<Text> make(std::string_view characters);

 private:
  Arena& arena_;
  std::size_t longest_bytes_;
  BinId bin_;
};

}  // namespace passerby::memory
