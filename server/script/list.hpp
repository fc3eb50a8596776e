#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>

namespace passerby::memory {
class Arena;
}

namespace passerby::script {

class Value;

/// A list of values in an arena. Copies share it until one of them is changed.
class List {
 public:
  /// How much a value holds, at every depth. It bounds the work of comparing, printing or saving it.
  struct Bulk {
    std::uint64_t text_bytes = 0;
    std::uint32_t elements = 0;
    /// Of lists in lists. Only removing the last element lowers it.
    std::uint32_t depth = 0;

    void add(const Bulk& element);
    void subtract(const Bulk& element);
    /// Which limit of the language it breaks, or nothing.
    [[nodiscard]] std::string excess() const;
  };

  List() = default;
  List(const List& other) noexcept : shared_(other.shared_) {
    if (shared_ != nullptr) ++shared_->owners;
  }
  List(List&& other) noexcept : shared_(std::exchange(other.shared_, nullptr)) {}

  List& operator=(List other) noexcept {
    std::swap(shared_, other.shared_);
    return *this;
  }

  ~List() {
    if (shared_ != nullptr && --shared_->owners == 0) release();
  }

  [[nodiscard]] std::size_t size() const { return shared_ == nullptr ? 0 : shared_->size; }
  [[nodiscard]] std::span<const Value> elements() const;
  [[nodiscard]] Bulk bulk() const { return shared_ == nullptr ? Bulk{.depth = 1} : shared_->bulk; }

  /// What it has beside its elements, for making one that behaves exactly alike.
  struct Shape {
    std::uint32_t capacity = 0;
    std::uint32_t depth = 0;
  };
  [[nodiscard]] Shape shape() const { return {shared_ == nullptr ? 0 : shared_->capacity, bulk().depth}; }
  /// Nothing if the arena refuses.
  static std::optional<List> remake(memory::Arena& arena, std::span<const Value> elements, Shape shape);

  /// Whether it is not shared, and has room for so many more.
  [[nodiscard]] bool is_ready_for(std::size_t more) const;
  /// Makes it so, by copying if need be. False if the arena refuses.
  [[nodiscard]] bool prepare(memory::Arena& arena, std::size_t more);

  /// These need it prepared. Breaking a limit is a `Fault`.
  void insert(std::size_t index, Value element);
  void push(Value element);
  Value remove(std::size_t index);
  void replace(std::size_t index, Value element);
  /// The elements may only change places.
  [[nodiscard]] std::span<Value> to_rearrange();

 private:
  /// The elements follow.
  struct alignas(8) Shared {
    std::uint32_t owners = 1;
    std::uint32_t size = 0;
    std::uint32_t capacity = 0;
    Bulk bulk{.depth = 1};
  };

  [[nodiscard]] Value* data() const;
  void account_for(const Value& added);
  void release();

  Shared* shared_ = nullptr;
};

}  // namespace passerby::script
