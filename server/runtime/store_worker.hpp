#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>

#include "bus/bus.hpp"
#include "net/event_loop.hpp"
#include "runtime/log.hpp"
#include "runtime/monitoring/outage.hpp"
#include "runtime/monitoring/status.hpp"
#include "store/store.hpp"

namespace passerby::runtime {

/// Does the store's work for the zones and the realm, in order, on a thread of its own. Its queue holds
/// at most one commit for each of them, and as many queries as `sim::StoreQueries` lets out. With nothing to
/// do it asks the store a question each second, so that it always knows whether that works.
class StoreWorker {
 public:
  /// For a commit whose owner another server has taken over.
  using OnFenced = std::function<void(const std::string& owner, std::uint64_t epoch)>;

  /// `ledger_retention` of 0 keeps the ledger for ever. A call that hangs is noticed from `watcher`.
  StoreWorker(store::Store& store, bus::Bus& bus, Log& log, net::EventLoop& watcher,
              std::chrono::days ledger_retention, OnFenced on_fenced);
  ~StoreWorker() { stop(); }

  /// Blocks, for use at the start.
  [[nodiscard]] records::Recovery claim(const std::string& owner,
                                        const std::vector<std::string>& former_names = {}) {
    return store_.claim(owner, former_names);
  }

  /// Tries until it is stored. Then it gives `acknowledge` the number, on the worker's thread, and
  /// publishes the commit's envelopes.
  void commit(records::Commit commit, std::function<void(std::uint64_t)> acknowledge);

  /// Calls back on the worker's thread. It waits out a failure of the whole store.
  void ask(std::vector<records::Query> queries, std::function<void(records::Answer)> on_answer);

  /// For other work that blocks on the store, and sees to its own errors.
  void post(std::function<void()> work);

  /// Waits for all that was asked so far. False if that takes too long.
  [[nodiscard]] bool flush(std::chrono::seconds patience);

  /// Gives up whatever is not done.
  void stop();

  /// The store gives errors, or no answer.
  [[nodiscard]] bool is_failing() const { return outage_.is_on(); }
  [[nodiscard]] StoreStatus status() const {
    return {is_failing(), commits_, net::Clock::duration(time_committing_)};
  }

 private:
  using Call = std::function<void()>;

  /// Gives the store's error, if there was one.
  std::optional<std::string> watched(const Call& call);
  /// For a call whose outcome shows whether the store works.
  bool attempt(const Call& call);
  /// Until it works. False if the worker is stopped first.
  bool insist(const Call& call);
  [[nodiscard]] records::Answer answer_alone(const records::Query& query);
  void probe();
  void keep_probing();
  void watch();
  void prune_ledger();

  store::Store& store_;
  bus::Bus& bus_;
  Log& log_;
  std::chrono::days ledger_retention_;
  OnFenced on_fenced_;
  Outage outage_{log_, "cannot save, and will keep trying", "saving works again"};
  /// When the call that is under way counts as hanging.
  std::atomic<net::Clock::time_point> call_overdue_;
  net::Clock::time_point last_attempt_;
  std::atomic<std::int64_t> commits_ = 0;
  std::atomic<net::Clock::rep> time_committing_ = 0;
  std::mutex mutex_;
  std::condition_variable changed_;
  bool given_up_ = false;

  net::Timer watching_;
  net::ThreadPool thread_{"store", 1};
  net::Timer probing_{thread_, [this] { keep_probing(); }};
  net::Timer pruning_{thread_, [this] { prune_ledger(); }};
};

}  // namespace passerby::runtime
