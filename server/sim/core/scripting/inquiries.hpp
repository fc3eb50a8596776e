#pragma once

#include <set>
#include "sim/core/checkpoint/archive.hpp"
#include "sim/core/commits/continuation.hpp"
#include "sim/core/commits/store_queries.hpp"
#include "sim/core/scripting/builtin.hpp"

namespace passerby::sim {

class Scheduler;

/// For built-ins that ask the store or a service, and wait. Asking ends the run, so nothing can undo it, and
/// it needs no journal.
class Inquiries {
 public:
  Inquiries(ZoneContext& zone, Requests& requests, StoreQueries& store, Scheduler& scheduler)
      : zone_(zone), requests_(requests), store_(store), scheduler_(scheduler) {}

  /// The built-in is called again when the answer has come, and then takes it.
  Outcome ask(Run& run, records::Query query);
  [[nodiscard]] records::Answer take_answer(Run& run);
  /// Wakes the fiber, if there is one, with an answer to take.
  void resume(const records::Answer& answer, Task* fiber);

  /// Their answers would come to the node that the zone has left.
  void give_up_calls();
  /// After the scripts' turn.
  void review();

  [[nodiscard]] bool is_idle() const { return put_off_ + calls_under_way_.size() + store_.unanswered() == 0; }

  void checkpoint(Archive& archive) { archive(answers_, put_off_, calls_under_way_); }

 private:
  void on_stores_answer(const records::Answer& answer, Task* fiber, const records::Query& query);
  void ask_again(Task* fiber, const records::Query& query);

  ZoneContext& zone_;
  Requests& requests_;
  StoreQueries& store_;
  Scheduler& scheduler_;
  /// From a fiber's waking to its run. Only ever looked up, so the addresses cannot leak into the simulation.
  std::map<const Task*, records::Answer> answers_;
  std::size_t put_off_ = 0;
  std::set<RequestId> calls_under_way_;

  Continuation<> after_call_{requests_, [this](const records::Answer& answer, Task* fiber) {
                               calls_under_way_.erase(RequestId{answer.request()});
                               resume(answer, fiber);
                             }};
  Continuation<records::Query> after_query_{requests_, std::bind_front(&Inquiries::on_stores_answer, this)};
  Continuation<records::Query> after_pause_{
      requests_,
      [this](const records::Answer&, Task* fiber, const records::Query& query) { ask_again(fiber, query); }};
};

}  // namespace passerby::sim
