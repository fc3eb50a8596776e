#pragma once

#include <cstdint>
#include <mutex>

namespace passerby::runtime {

/// The next tick's input, which any thread may add to. Two buffers take turns, and keep their memory.
template <class Input>
class Inbox {
 public:
  template <class Edit>
  auto add(const Edit& edit) {
    const std::scoped_lock lock(mutex_);
    return edit(filling_);
  }

  /// For the store to say which commit it has stored.
  auto acknowledger() {
    return [this](std::uint64_t number) { add([number](Input& input) { input.set_stored_commit(number); }); };
  }

  /// For the one who ticks. It is valid until the next call.
  const Input& take() {
    taken_.Clear();
    const std::scoped_lock lock(mutex_);
    taken_.Swap(&filling_);
    return taken_;
  }

 private:
  std::mutex mutex_;
  Input filling_;
  Input taken_;
};

}  // namespace passerby::runtime
