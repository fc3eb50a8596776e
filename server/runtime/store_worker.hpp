#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>

#include "net/event_loop.hpp"
#include "runtime/log.hpp"
#include "store/store.hpp"

namespace passerby::runtime {

/// Does the store's work for the zones and the realm, in order, on threads of its own. Its queues hold
/// at most one commit for each zone and one load for each account that is logging in.
class StoreWorker {
 public:
  StoreWorker(store::Store& store, Log& log) : store_(store), log_(log) {}
  ~StoreWorker() { stop(); }

  /// Tries until it is stored, and then calls back on the worker's thread.
  void commit(records::Commit commit, std::function<void(const records::Commit&)> on_stored);

  /// Calls back on the worker's thread, with nothing if the character could not be read.
  void load(CharacterId character, std::function<void(std::optional<records::Character>)> on_loaded);

  /// Waits for all that was asked, and stops. False if something could not be stored in time.
  bool finish(std::chrono::seconds patience);

  /// Gives up whatever is not done.
  void stop();

  [[nodiscard]] bool is_failing() const { return failing_; }

 private:
  bool try_commit(const records::Commit& commit);

  store::Store& store_;
  Log& log_;
  std::atomic<bool> failing_ = false;
  std::mutex mutex_;
  std::condition_variable changed_;
  bool given_up_ = false;
  bool drained_ = false;
  net::ThreadPool writer_{"commits", 1};
  /// Apart, so that a login does not wait behind a commit that keeps failing.
  net::ThreadPool reader_{"loads", 1};
};

}  // namespace passerby::runtime
