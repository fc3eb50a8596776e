#pragma once

#include <algorithm>
#include <map>
#include <vector>

#include "script/vm/fiber.hpp"

namespace passerby::runtime::debugging {

/// Counts the points at which the debugger could stop. A test or a recording has the same ones each time that
/// it runs, so going back is running again up to an earlier one.
enum class Moment : std::uint64_t { none };

/// What the debugger remembers of a fiber.
struct Trail {
  /// Its last statement that was in no deeper call than that.
  [[nodiscard]] Moment last_within(std::size_t depth) const {
    const auto end =
        last_by_depth.begin() + static_cast<std::ptrdiff_t>(std::min(depth + 1, last_by_depth.size()));
    return last_by_depth.empty() ? Moment::none : *std::max_element(last_by_depth.begin(), end);
  }

  void note(std::size_t depth, Moment moment) {
    last_by_depth.resize(depth + 1);
    last_by_depth.back() = moment;
  }

  /// The editor's number for it.
  std::int32_t thread = 0;
  /// That of its first run, by which it is known again after going back.
  Moment first_run = Moment::none;
  std::vector<Moment> last_by_depth;
  /// Where it will go on. A fiber in the same memory that does not is another.
  std::pair<const script::Image*, script::Address> next{};
  /// It will try the statement that it waited in again.
  bool retries = false;
};

class Trails {
 public:
  /// Threads below this are zones.
  static constexpr std::int32_t first_thread = 100'000;

  /// For one that is between runs.
  Trail& of(const script::Fiber& fiber) {
    Trail& trail = by_fiber_[&fiber];
    const std::pair next(fiber.image.get(), fiber.next);
    if (trail.next != next)
      trail = {.thread = first_thread + static_cast<std::int32_t>(count_++ % (INT32_MAX / 2)), .next = next};
    return trail;
  }

  void forget(const script::Fiber& fiber) { by_fiber_.erase(&fiber); }

 private:
  std::map<const script::Fiber*, Trail> by_fiber_;
  std::int64_t count_ = 0;
};

}  // namespace passerby::runtime::debugging
