#include "store/accounts/throttle.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "base/refusal.hpp"

namespace passerby::store {
namespace {

using namespace std::chrono_literals;
using std::chrono::seconds;
using std::chrono::sys_seconds;

constexpr std::size_t most_notes = 50'000;

/// For one name at one host: after the free failures, each doubles the wait.
struct Backoff {
  int free_failures;
  seconds first_wait;
  seconds longest_wait;
  seconds memory;

  [[nodiscard]] seconds wait_after(int failures) const {
    if (failures < free_failures) return 0s;
    return std::min<seconds>(first_wait * (1 << std::min(failures - free_failures, 20)), longest_wait);
  }
};

constexpr Backoff usual_backoff{5, 2s, 15min, 1h};
constexpr Backoff backoff_under_attack{1, 1min, 6h, 24h};

/// Each failure adds to a debt of time, which passes by itself.
struct Bucket {
  int free_failures;
  seconds cost;
  seconds most_debt = free_failures * cost;

  [[nodiscard]] seconds wait(sys_seconds paid, sys_seconds now) const {
    return std::min(paid - now - cost * (free_failures - 1), cost);
  }
  [[nodiscard]] sys_seconds charged(sys_seconds paid, sys_seconds now) const {
    return std::min<sys_seconds>(std::max(paid, now) + cost, now + most_debt);
  }
};

constexpr Bucket name_bucket{20, 3min, 24h};
constexpr Bucket host_bucket{100, 2min};
constexpr Bucket site_bucket{1000, 12s};

std::string shortened(const std::string& name_key) {
  constexpr std::size_t longest = 256;
  return name_key.substr(0, longest);
}

}  // namespace

template <class Key>
Throttle::Note Throttle::Notes<Key>::recall(const Key& key, Time now) const {
  const auto found = this->find(key);
  return found != this->end() && now < found->second.forgotten ? found->second : Note();
}

template <class Key>
void Throttle::Notes<Key>::write(const Key& key, const Note& note) {
  if (this->size() >= most_notes) {
    std::vector<typename Notes::iterator> all;
    for (auto each = this->begin(); each != this->end(); ++each) all.push_back(each);
    const auto middle = all.begin() + std::ssize(all) / 2;
    std::ranges::nth_element(all, middle, {}, [](auto each) { return each->second.forgotten; });
    std::for_each(all.begin(), middle, [this](auto each) { this->erase(each); });
  }
  (*this)[key] = note;
}

void Throttle::check(const std::string& name_key, const Caller& caller) {
  const auto [address, now] = caller;
  const NameAtHost key{shortened(name_key), address.host()};
  const std::scoped_lock lock(mutex_);
  const bool is_familiar = familiar_.recall(key, now).forgotten > now;
  const Backoff& backoff =
      !is_familiar && is_under_attack(key.first, now) ? backoff_under_attack : usual_backoff;
  const Note streak = streaks_.recall(key, now);
  // A clock that was set back must not lengthen the wait.
  seconds wait = streak.last > now ? 0s : streak.last + backoff.wait_after(streak.failures) - now;
  if (!is_familiar)
    wait = std::max({wait, host_bucket.wait(hosts_.recall(key.second, now).forgotten, now),
                     site_bucket.wait(sites_.recall(address.site(), now).forgotten, now)});
  if (wait > 0s)
    throw Refusal("throttled", phrase("Too many logins have failed. Wait {seconds} s.", {wait.count()}));
}

void Throttle::on_failure(const std::string& name_key, const Caller& caller) {
  const Time now = caller.now;
  const NameAtHost key{shortened(name_key), caller.address.host()};
  const auto charge = [now](auto& notes, const auto& whom, const Bucket& bucket) {
    notes.write(whom, {bucket.charged(notes.recall(whom, now).forgotten, now)});
  };
  const std::scoped_lock lock(mutex_);
  charge(names_, key.first, name_bucket);
  // Whoever these do not hold back must not be able to hold their neighbours back by them.
  if (familiar_.recall(key, now).forgotten <= now) {
    charge(hosts_, key.second, host_bucket);
    if (!caller.address.is_v4()) charge(sites_, caller.address.site(), site_bucket);
  }
  const seconds memory = (is_under_attack(key.first, now) ? backoff_under_attack : usual_backoff).memory;
  streaks_.write(key, {now + memory, now, streaks_.recall(key, now).failures + 1});
}

void Throttle::on_success(const std::string& name_key, const Caller& caller) {
  const NameAtHost key{shortened(name_key), caller.address.host()};
  const std::scoped_lock lock(mutex_);
  streaks_.erase(key);
  familiar_.write(key, {caller.now + std::chrono::days(30)});
}

void Throttle::forgive(const std::string& name_key) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(streaks_,
                [name = shortened(name_key)](const auto& each) { return each.first.first == name; });
}

bool Throttle::is_under_attack(const std::string& name, Time now) const {
  return name_bucket.wait(names_.recall(name, now).forgotten, now) > 0s;
}

}  // namespace passerby::store
