#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>

#include "bus/bus.hpp"
#include "net/event_loop.hpp"
#include "runtime/log.hpp"
#include "runtime/monitoring/status.hpp"
#include "store/store.hpp"

namespace passerby::runtime {

/// Does the store's work for the zones and the realm, in order, on a thread of its own. Its queue holds
/// at most one commit for each of them, one load for each account that is logging in, and one look-up for
/// each letter just sent.
class StoreWorker {
 public:
  /// For a commit whose owner another server has taken over.
  using OnFenced = std::function<void(const std::string& owner, std::uint64_t epoch)>;

  /// `ledger_retention` of 0 keeps the ledger for ever.
  StoreWorker(store::Store& store, bus::Bus& bus, Log& log, std::chrono::days ledger_retention,
              OnFenced on_fenced);
  ~StoreWorker() { stop(); }

  /// Blocks, for use at the start.
  [[nodiscard]] records::Recovery claim(const std::string& owner) { return store_.claim(owner); }

  /// Tries until it is stored. Then it gives `acknowledge` the number, on the worker's thread, and
  /// publishes the commit's envelopes.
  void commit(records::Commit commit, std::function<void(std::uint64_t)> acknowledge);

  /// Calls back on the worker's thread, with nothing if the character could not be read.
  void load(CharacterId character, std::function<void(std::optional<records::Character>)> on_loaded);

  /// Likewise, with 0 if no character has the name.
  void look_up(std::string name_key, std::function<void(std::optional<CharacterId>)> on_found);

  /// For other work that blocks on the store.
  void post(std::function<void()> work) { thread_.post(std::move(work)); }

  /// Waits for all that was asked so far. False if that takes too long.
  [[nodiscard]] bool flush(std::chrono::seconds patience);

  /// Gives up whatever is not done.
  void stop();

  [[nodiscard]] bool is_failing() const { return failing_; }
  [[nodiscard]] StoreStatus status() const {
    return {failing_, commits_, net::Clock::duration(time_committing_)};
  }

 private:
  /// Nothing if it must be tried again.
  std::optional<store::CommitResult> try_commit(const records::Commit& commit);
  void prune_ledger();

  store::Store& store_;
  bus::Bus& bus_;
  Log& log_;
  std::chrono::days ledger_retention_;
  OnFenced on_fenced_;
  std::atomic<bool> failing_ = false;
  std::atomic<std::int64_t> commits_ = 0;
  std::atomic<net::Clock::rep> time_committing_ = 0;
  std::mutex mutex_;
  std::condition_variable changed_;
  bool given_up_ = false;

  net::ThreadPool thread_{"store", 1};
  net::Timer pruning_{thread_, [this] { prune_ledger(); }};
};

}  // namespace passerby::runtime
