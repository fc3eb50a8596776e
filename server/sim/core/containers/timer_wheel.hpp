#pragma once

#include <algorithm>
#include <vector>

#include "base/ticks.hpp"
#include "sim/core/checkpoint/archive.hpp"
#include "sim/core/containers/intrusive_list.hpp"

namespace passerby::sim {

/// Something that waits: for a tick, in a `TimerWheel`, or for its turn, in a `Queue`.
struct Waiter : Link<Waiter> {
  Tick due;
};

template <class Element>
using Queue = List<Element, Waiter>;

/// Waiters, hashed by their tick. Setting and cancelling take constant time, and one that is not due is
/// looked at once in a turn of the wheel. It takes no memory until it is first used.
template <class Element>
class TimerWheel {
 public:
  void schedule(Element& element, Tick due) {
    if (buckets_.empty()) buckets_ = std::vector<Bucket>(size);
    element.due = due;
    Bucket& bucket = buckets_[static_cast<std::size_t>(due.number) % size];
    bucket.latest = bucket.waiters.empty() ? due : std::max(bucket.latest, due);
    bucket.waiters.push_back(element);
  }

  /// To be called at every tick that the zone is awake for. Takes out what has become due since the last, and
  /// for each tick in the order that it was scheduled.
  template <class Handler>
  void expire(Tick now, const Handler& handle) {
    turn_to(now, [&](Bucket& bucket) { take_due(bucket, now, handle); });
  }

  /// The same, onto the end of a queue. Nearly always a whole bucket is due, and none of it need be visited.
  void expire_into(Tick now, Queue<Element>& queue) {
    turn_to(now, [&](Bucket& bucket) {
      if (bucket.latest <= now) return queue.splice(queue.end(), bucket.waiters);
      take_due(bucket, now, [&](Element& element) { queue.push_back(element); });
    });
  }

  /// Brings `tick` forward to when the first is due, if that is sooner. It may visit all of them.
  void limit(Tick& tick) const {
    for (const Bucket& bucket : buckets_) {
      for (const Element& element : bucket.waiters) tick = std::min(tick, element.due);
    }
  }

  void checkpoint(Archive& archive) {
    archive(last_);
    if (!archive.pass(!buckets_.empty())) return;
    if (archive.is_reading()) buckets_ = std::vector<Bucket>(size);
    for (const Bucket& bucket : buckets_) archive(bucket.waiters, bucket.latest);
  }

 private:
  static constexpr std::size_t size = 1024;

  struct Bucket {
    Queue<Element> waiters;
    /// None is due later.
    Tick latest;
  };

  template <class Visitor>
  void turn_to(Tick now, const Visitor& visit) {
    const std::int64_t last = std::max(std::exchange(last_, now).number, now.number - std::int64_t{size});
    if (buckets_.empty()) return;
    for (std::int64_t tick = last + 1; tick <= now.number; ++tick)
      visit(buckets_[static_cast<std::size_t>(tick) % size]);
  }

  template <class Handler>
  static void take_due(Bucket& bucket, Tick now, const Handler& handle) {
    bucket.waiters.remove_and_dispose_if([now](const Element& element) { return element.due <= now; },
                                         [&](Element* element) { handle(*element); });
  }

  std::vector<Bucket> buckets_;
  Tick last_;
};

}  // namespace passerby::sim
