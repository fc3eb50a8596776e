#include "runtime/store_worker.hpp"

#include <fmt/core.h>

namespace passerby::runtime {
namespace {

constexpr std::chrono::milliseconds retry_delay{250};

}  // namespace

void StoreWorker::commit(records::Commit commit, std::function<void(const records::Commit&)> on_stored) {
  writer_.post([this, commit = std::move(commit), on_stored = std::move(on_stored)] {
    while (!try_commit(commit)) {
      std::unique_lock lock(mutex_);
      if (changed_.wait_for(lock, retry_delay, [this] { return given_up_; })) return;
    }
    on_stored(commit);
  });
}

void StoreWorker::load(CharacterId character,
                       std::function<void(std::optional<records::Character>)> on_loaded) {
  reader_.post([this, character, on_loaded = std::move(on_loaded)] {
    std::optional<records::Character> record;
    try {
      record = store_.load(character);
    } catch (const store::StoreError& error) {
      log_.error(fmt::format("cannot load a character: {}", error.what()));
    }
    on_loaded(std::move(record));
  });
}

bool StoreWorker::finish(std::chrono::seconds patience) {
  writer_.post([this] {
    const std::scoped_lock lock(mutex_);
    drained_ = true;
    changed_.notify_all();
  });
  std::unique_lock lock(mutex_);
  const bool drained = changed_.wait_for(lock, patience, [this] { return drained_; });
  lock.unlock();
  stop();
  return drained;
}

bool StoreWorker::try_commit(const records::Commit& commit) {
  try {
    store_.commit(commit);
  } catch (const store::StoreError& error) {
    if (!failing_.exchange(true))
      log_.error(fmt::format("cannot save, and will keep trying: {}", error.what()));
    return false;
  }
  if (failing_.exchange(false)) log_.info("saving works again");
  return true;
}

void StoreWorker::stop() {
  // First, so that no later commit is stored without the one that is given up.
  writer_.stop();
  {
    const std::scoped_lock lock(mutex_);
    given_up_ = true;
  }
  changed_.notify_all();
  writer_.join();
  reader_.join();
}

}  // namespace passerby::runtime
