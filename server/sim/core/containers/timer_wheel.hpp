#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "base/ticks.hpp"
#include "sim/core/containers/intrusive_list.hpp"

namespace passerby::sim {

/// Something that waits: for a tick, in a `TimerWheel`, or for its turn, in a `Queue`.
struct Waiter : Link<Waiter> {
  Tick due;
};

template <class Element>
using Queue = List<Element, Waiter>;

/// Waiters, hashed by their tick. Setting and cancelling take constant time, and one that is not
/// due is looked at once in a turn of the wheel.
template <class Element>
class TimerWheel {
 public:
  void schedule(Element& element, Tick due) {
    element.due = due;
    Bucket& bucket = bucket_of(due);
    bucket.latest = bucket.waiters.empty() ? due : std::max(bucket.latest, due);
    bucket.waiters.push_back(element);
  }

  /// To be called at every tick. Takes out what is due, in the order that it was scheduled.
  template <class Handler>
  void expire(Tick now, const Handler& handle) {
    bucket_of(now).waiters.remove_and_dispose_if([now](const Element& element) { return element.due <= now; },
                                                 [&](Element* element) { handle(*element); });
  }

  /// The same, onto the end of a queue. Nearly always a whole bucket is due, and none of it need be visited.
  void expire_into(Tick now, Queue<Element>& queue) {
    if (Bucket& bucket = bucket_of(now); bucket.latest <= now)
      return queue.splice(queue.end(), bucket.waiters);
    expire(now, [&](Element& element) { queue.push_back(element); });
  }

 private:
  struct Bucket {
    Queue<Element> waiters;
    /// None is due later.
    Tick latest;
  };

  Bucket& bucket_of(Tick tick) { return buckets_[static_cast<std::size_t>(tick.number) % buckets_.size()]; }

  std::array<Bucket, 1024> buckets_;
};

}  // namespace passerby::sim
