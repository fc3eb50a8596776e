#include "runtime/store_worker.hpp"

#include <fmt/core.h>

#include <future>

namespace passerby::runtime {
namespace {

constexpr std::chrono::milliseconds retry_delay{250};
constexpr std::chrono::seconds probe_interval{1};
constexpr std::chrono::milliseconds watch_interval{500};
constexpr std::chrono::seconds longest_call{5};
constexpr net::Clock::time_point no_call = net::Clock::time_point::max();

}  // namespace

StoreWorker::StoreWorker(store::Store& store, bus::Bus& bus, Log& log, net::EventLoop& watcher,
                         std::chrono::days ledger_retention, OnFenced on_fenced)
    : store_(store),
      bus_(bus),
      log_(log),
      ledger_retention_(ledger_retention),
      on_fenced_(std::move(on_fenced)),
      call_overdue_(no_call),
      watching_(watcher, [this] { watch(); }) {
  watch();
  probing_.fire_at(net::Clock::now() + probe_interval);
  if (ledger_retention.count() > 0) thread_.post([this] { prune_ledger(); });
}

void StoreWorker::commit(records::Commit commit, std::function<void(std::uint64_t)> acknowledge) {
  thread_.post([this, commit = std::move(commit), acknowledge = std::move(acknowledge)] {
    store::CommitResult result{};
    const auto store_it = [&] {
      const net::Clock::time_point start = net::Clock::now();
      result = store_.commit(commit);
      time_committing_ += (net::Clock::now() - start).count();
      ++commits_;
    };
    if (!insist(store_it)) return;
    if (result == store::CommitResult::fenced) return on_fenced_(commit.owner(), commit.epoch());
    acknowledge(commit.number());
    for (const records::Envelope& envelope : commit.envelopes()) bus_.publish(envelope);
  });
}

void StoreWorker::ask(std::vector<records::Query> queries, std::function<void(records::Answer)> on_answer) {
  if (queries.empty()) return;
  thread_.post([this, queries = std::move(queries), on_answer = std::move(on_answer)] {
    std::vector<records::Answer> answers;
    // If they fail together, one may be to blame.
    if (watched([&] { answers = store_.answer(queries); })) {
      for (const records::Query& query : queries) answers.push_back(answer_alone(query));
    }
    for (records::Answer& answer : answers) on_answer(std::move(answer));
  });
}

void StoreWorker::post(std::function<void()> work) {
  thread_.post([this, work = std::move(work)] { watched(work); });
}

bool StoreWorker::flush(std::chrono::seconds patience) {
  const auto reached = std::make_shared<std::promise<void>>();
  const std::future<void> done = reached->get_future();
  thread_.post([reached] { reached->set_value(); });
  return done.wait_for(patience) == std::future_status::ready;
}

std::optional<std::string> StoreWorker::watched(const Call& call) {
  std::optional<std::string> problem;
  call_overdue_ = net::Clock::now() + longest_call;
  try {
    call();
  } catch (const store::StoreError& error) {
    problem = error.what();
  }
  call_overdue_ = no_call;
  return problem;
}

bool StoreWorker::attempt(const Call& call) {
  const std::optional<std::string> problem = watched(call);
  problem ? outage_.note(*problem) : outage_.end();
  last_attempt_ = net::Clock::now();
  return !problem;
}

bool StoreWorker::insist(const Call& call) {
  while (!attempt(call)) {
    std::unique_lock lock(mutex_);
    if (changed_.wait_for(lock, retry_delay, [this] { return given_up_; })) return false;
  }
  return true;
}

/// To fail a load is to disconnect a player, and one whose zone has only moved should not be.
records::Answer StoreWorker::answer_alone(const records::Query& query) {
  constexpr int most_tries = 3;
  records::Answer answer = store::failure_of(query);
  for (int tries = 1;
       const std::optional<std::string> problem = watched([&] { answer = store_.answer(query); }); ++tries) {
    if (tries < most_tries && insist([this] { probe(); })) continue;
    log_.error(fmt::format("cannot {}: {}", query.has_character() ? "load a character" : "read the store",
                           *problem));
    break;
  }
  return answer;
}

void StoreWorker::probe() {
  store_.find_by_name("");
}

void StoreWorker::keep_probing() {
  if (net::Clock::now() >= last_attempt_ + probe_interval) attempt([this] { probe(); });
  probing_.fire_at(last_attempt_ + probe_interval);
}

void StoreWorker::watch() {
  if (net::Clock::now() >= call_overdue_.load())
    outage_.note(fmt::format("the database has not answered in {} s", longest_call.count()));
  watching_.fire_at(net::Clock::now() + watch_interval);
}

void StoreWorker::prune_ledger() {
  bool has_more = false;
  const auto cutoff =
      std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()) - ledger_retention_;
  if (const auto problem = watched([&] { has_more = store_.prune_ledger(cutoff); }))
    log_.warning("cannot prune the ledger: " + *problem);
  pruning_.fire_at(net::Clock::now() + (has_more ? retry_delay : std::chrono::hours(1)));
}

void StoreWorker::stop() {
  // First, so that no later commit is stored without the one that is given up.
  thread_.stop();
  {
    const std::scoped_lock lock(mutex_);
    given_up_ = true;
  }
  changed_.notify_all();
  thread_.join();
}

}  // namespace passerby::runtime
