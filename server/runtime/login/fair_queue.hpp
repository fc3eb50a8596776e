#pragma once

#include <algorithm>
#include <deque>
#include <map>
#include <optional>

#include "base/ip_address.hpp"

namespace passerby::runtime {

/// Serves the addresses in turn, so that however much one of them asks for, another waits for one job of it.
template <class Job>
class FairQueue {
 public:
  explicit FairQueue(std::size_t most) : most_(most) {}

  /// If there is no room, it gives back the newest job of whoever has the most, which may be this one.
  [[nodiscard]] std::optional<Job> push(const IpAddress& address, Job job) {
    const auto [own, is_new] = waiting_.try_emplace(address.site());
    own->second.push_back(std::move(job));
    if (is_new) turns_.push_back(own->first);
    if (++size_ <= most_) return std::nullopt;

    auto greediest =
        std::ranges::max_element(waiting_, {}, [](const auto& each) { return each.second.size(); });
    if (greediest->second.size() == own->second.size()) greediest = own;
    std::optional<Job> dropped = std::move(greediest->second.back());
    greediest->second.pop_back();
    --size_;
    if (greediest->second.empty()) {
      std::erase(turns_, greediest->first);
      waiting_.erase(greediest);
    }
    return dropped;
  }

  /// It must not be empty.
  [[nodiscard]] Job pop() {
    const auto next = waiting_.find(turns_.front());
    turns_.pop_front();
    Job job = std::move(next->second.front());
    next->second.pop_front();
    --size_;
    if (next->second.empty()) {
      waiting_.erase(next);
    } else {
      turns_.push_back(next->first);
    }
    return job;
  }

 private:
  std::size_t most_;
  std::size_t size_ = 0;
  /// Both have the sites that have a job.
  std::map<IpAddress, std::deque<Job>> waiting_;
  std::deque<IpAddress> turns_;
};

}  // namespace passerby::runtime
