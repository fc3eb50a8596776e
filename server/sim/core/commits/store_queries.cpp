#include "sim/core/commits/store_queries.hpp"

namespace passerby::sim {

void StoreQueries::ask(records::Query query, Requests::Resume resume, Task* fiber) {
  query.set_request(raw(requests_.open(std::move(resume), fiber)));
  held_.push_back(std::move(query));
}

void StoreQueries::after_all(const std::function<void()>& then) {
  ask({}, [then](const records::Answer&, Task*) { then(); });
}

void StoreQueries::release(std::vector<records::Query>& out) {
  // Other zones' commits wait behind them.
  constexpr std::size_t most_under_way = 1024;
  for (; !held_.empty() && under_way_.size() < most_under_way; held_.pop_front()) {
    under_way_.insert(RequestId{held_.front().request()});
    out.push_back(std::move(held_.front()));
  }
}

}  // namespace passerby::sim
