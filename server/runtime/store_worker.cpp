#include "runtime/store_worker.hpp"

#include <fmt/core.h>
#include <future>

namespace passerby::runtime {
namespace {

constexpr std::chrono::milliseconds retry_delay{250};

}  // namespace

StoreWorker::StoreWorker(store::Store& store, bus::Bus& bus, Log& log, std::chrono::days ledger_retention,
                         OnFenced on_fenced)
    : store_(store),
      bus_(bus),
      log_(log),
      ledger_retention_(ledger_retention),
      on_fenced_(std::move(on_fenced)) {
  if (ledger_retention.count() > 0) thread_.post([this] { prune_ledger(); });
}

void StoreWorker::commit(records::Commit commit, std::function<void(std::uint64_t)> acknowledge) {
  thread_.post([this, commit = std::move(commit), acknowledge = std::move(acknowledge)] {
    std::optional<store::CommitResult> result = try_commit(commit);
    for (; !result; result = try_commit(commit)) {
      std::unique_lock lock(mutex_);
      if (changed_.wait_for(lock, retry_delay, [this] { return given_up_; })) return;
    }
    if (result == store::CommitResult::fenced) return on_fenced_(commit.owner(), commit.epoch());
    acknowledge(commit.number());
    for (const records::Envelope& envelope : commit.envelopes()) bus_.publish(envelope);
  });
}

void StoreWorker::load(CharacterId character,
                       std::function<void(std::optional<records::Character>)> on_loaded) {
  thread_.post([this, character, on_loaded = std::move(on_loaded)] {
    std::optional<records::Character> record;
    try {
      record = store_.load(character);
    } catch (const store::StoreError& error) {
      log_.error(fmt::format("cannot load a character: {}", error.what()));
    }
    on_loaded(std::move(record));
  });
}

void StoreWorker::look_up(std::string name_key, std::function<void(std::optional<CharacterId>)> on_found) {
  thread_.post([this, key = std::move(name_key), on_found = std::move(on_found)] {
    std::optional<CharacterId> character;
    try {
      character = store_.find_character(key).value_or(store::Identity()).character;
    } catch (const store::StoreError& error) {
      if (!failing_) log_.error(fmt::format("cannot look a name up: {}", error.what()));
    }
    on_found(character);
  });
}

bool StoreWorker::flush(std::chrono::seconds patience) {
  const auto reached = std::make_shared<std::promise<void>>();
  const std::future<void> done = reached->get_future();
  thread_.post([reached] { reached->set_value(); });
  return done.wait_for(patience) == std::future_status::ready;
}

std::optional<store::CommitResult> StoreWorker::try_commit(const records::Commit& commit) {
  try {
    const net::Clock::time_point start = net::Clock::now();
    const store::CommitResult result = store_.commit(commit);
    time_committing_ += (net::Clock::now() - start).count();
    ++commits_;
    if (failing_.exchange(false)) log_.info("saving works again");
    return result;
  } catch (const store::StoreError& error) {
    if (!failing_.exchange(true))
      log_.error(fmt::format("cannot save, and will keep trying: {}", error.what()));
    return std::nullopt;
  }
}

void StoreWorker::prune_ledger() {
  bool has_more = false;
  try {
    has_more = store_.prune_ledger(
        std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()) - ledger_retention_);
  } catch (const store::StoreError& error) {
    log_.warning(fmt::format("cannot prune the ledger: {}", error.what()));
  }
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
