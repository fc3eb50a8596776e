#pragma once

#include <array>
#include <cstddef>
#include <new>
#include <type_traits>
#include <utility>

namespace passerby {

/// A small closure held in place. Unlike `std::function`, it never allocates.
class Action {
 public:
  template <class Closure>
    requires std::is_invocable_v<Closure&>
  explicit Action(Closure closure) : perform_(&perform<Closure>) {
    static_assert(sizeof(Closure) <= capacity && alignof(Closure) <= alignof(void*), "capture less");
    new (storage_.data()) Closure(std::move(closure));
  }

  Action(Action&& other) noexcept : perform_(other.perform_) { perform_(Verb::move_from, *this, &other); }
  Action& operator=(Action&&) = delete;
  ~Action() { perform_(Verb::destroy, *this, nullptr); }

  void operator()() { perform_(Verb::call, *this, nullptr); }

 private:
  static constexpr std::size_t capacity = 56;

  enum class Verb : unsigned char { call, move_from, destroy };

  template <class Closure>
  Closure& held() {
    return *std::launder(reinterpret_cast<Closure*>(storage_.data()));
  }

  template <class Closure>
  static void perform(Verb verb, Action& self, Action* other) {
    switch (verb) {
      case Verb::call: self.held<Closure>()(); break;
      case Verb::move_from: new (self.storage_.data()) Closure(std::move(other->held<Closure>())); break;
      case Verb::destroy: self.held<Closure>().~Closure(); break;
    }
  }

  void (*perform_)(Verb, Action&, Action*);
  alignas(void*) std::array<std::byte, capacity> storage_;
};

}  // namespace passerby
