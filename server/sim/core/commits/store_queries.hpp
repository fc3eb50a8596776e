#pragma once

#include <deque>

#include "sim/core/commits/requests.hpp"

namespace passerby::sim {

/// Questions of a zone or the realm to the store. They need no deadline, since the store always answers.
///
/// They leave only behind a commit that has all that was changed before them, and are answered in order. So
/// whoever asks reads what they have written.
class StoreQueries {
 public:
  explicit StoreQueries(Requests& requests) : requests_(requests) {
    requests.answered.subscribe([this](RequestId id) { under_way_.erase(id); });
  }

  void ask(records::Query query, Requests::Resume resume, Task* fiber = nullptr);
  /// Calls back once all that was changed so far is stored, and all that was asked is answered.
  void after_all(const std::function<void()>& then);
  /// In a tick that leaves nothing to store, but for the commit that it may have cut.
  void release(std::vector<records::Query>& out);

  [[nodiscard]] Requests& requests() const { return requests_; }
  [[nodiscard]] std::size_t unanswered() const { return held_.size() + under_way_.size(); }
  [[nodiscard]] auto state() const { return std::tie(held_, under_way_); }

 private:
  Requests& requests_;
  std::deque<records::Query> held_;
  std::set<RequestId> under_way_;
};

}  // namespace passerby::sim
