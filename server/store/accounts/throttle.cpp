#include "store/accounts/throttle.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <vector>

#include "base/refusal.hpp"

namespace passerby::store {
namespace {

constexpr std::chrono::seconds longest_wait{900};
constexpr std::chrono::hours forgotten_after{1};
constexpr std::size_t most_remembered = 50'000;

struct Counter {
  std::pair<std::string, std::string> key;
  int free_failures;
};

/// The narrowest comes first.
std::array<Counter, 3> counters_for(const std::string& name_key, const Caller& caller) {
  constexpr std::size_t longest_key = 256;
  const std::string name = ':' + name_key.substr(0, longest_key);
  return {{{{caller.address, name}, 5}, {{caller.address, ""}, 100}, {{"", name}, 100}}};
}

}  // namespace

void Throttle::check(const std::string& name_key, const Caller& caller) {
  const std::scoped_lock lock(mutex_);
  for (const auto& [key, free_failures] : counters_for(name_key, caller)) {
    const auto found = failures_.find(key);
    if (found == failures_.end() || found->second.count < free_failures) continue;
    const auto wait =
        std::min(std::chrono::seconds(2 << std::min(found->second.count - free_failures, 20)), longest_wait);
    const std::chrono::seconds left = found->second.last + wait - caller.now;
    // A clock that was set back must not lengthen the wait.
    if (left.count() > 0 && left <= wait)
      throw Refusal("throttled", fmt::format("too many failed logins; wait {} s", left.count()));
  }
}

void Throttle::on_failure(const std::string& name_key, const Caller& caller) {
  const std::scoped_lock lock(mutex_);
  make_room();
  for (const Counter& counter : counters_for(name_key, caller)) {
    Failures& failures = failures_[counter.key];
    failures = {caller.now - failures.last > forgotten_after ? 1 : failures.count + 1, caller.now};
  }
}

void Throttle::on_success(const std::string& name_key, const Caller& caller) {
  const std::scoped_lock lock(mutex_);
  failures_.erase(counters_for(name_key, caller).front().key);
}

/// Forgets the older half.
void Throttle::make_room() {
  if (failures_.size() < most_remembered) return;
  std::vector<std::chrono::sys_seconds> times;
  for (const auto& [key, failures] : failures_) times.push_back(failures.last);
  const auto middle = times.begin() + std::ssize(times) / 2;
  std::ranges::nth_element(times, middle);
  std::erase_if(failures_, [&](const auto& entry) { return entry.second.last <= *middle; });
}

}  // namespace passerby::store
