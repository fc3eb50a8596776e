#pragma once

#include <cstdint>
#include <memory>
#include <mutex>

#include "sim/definitions/content.hpp"

namespace passerby::runtime {

/// The next tick's input, which any thread may add to. Two buffers take turns, and keep their memory.
/// It is shared, since the store may answer after the one who asked is gone.
template <class Input>
class Inbox : public std::enable_shared_from_this<Inbox<Input>> {
 public:
  template <class Edit>
  auto add(const Edit& edit) {
    const std::scoped_lock lock(mutex_);
    return edit(filling_);
  }

  void add_content(sim::ContentRef content) {
    const std::scoped_lock lock(mutex_);
    content_.swap(content);
  }

  /// For the store to say which commit it has stored.
  auto acknowledger() {
    return [self = this->shared_from_this()](std::uint64_t number) {
      self->add([number](Input& input) { input.set_stored_commit(number); });
    };
  }

  /// For the one who ticks. It is valid until the next call.
  /// New content is given to `reload` first.
  template <class Reload>
  Input& take(const Reload& reload) {
    taken_.Clear();
    std::unique_lock lock(mutex_);
    taken_.Swap(&filling_);
    sim::ContentRef content = std::exchange(content_, nullptr);
    lock.unlock();
    if (content) reload(std::move(content));
    return taken_;
  }

 private:
  std::mutex mutex_;
  Input filling_;
  Input taken_;
  sim::ContentRef content_;
};

}  // namespace passerby::runtime
