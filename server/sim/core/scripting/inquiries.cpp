#include "sim/core/scripting/inquiries.hpp"

#include "sim/core/scripting/scheduler.hpp"
#include "sim/core/zone_context.hpp"

namespace passerby::sim {
namespace {

constexpr std::size_t most_queries_waiting = 20'000;
constexpr std::size_t most_calls_under_way = 256;
constexpr std::chrono::milliseconds wait_for_an_index{200};

}  // namespace

Outcome Inquiries::ask(Run& run, records::Query query) {
  run.weigh(4 * Run::heavy + query.ByteSizeLong());
  if (query.has_http()) {
    if (calls_under_way_ == most_calls_under_way) return Outcome::fail("too many requests are under way");
    ++calls_under_way_;
    const auto on_answer = [this](const records::Answer& answer, Task* fiber) {
      --calls_under_way_;
      resume(answer, fiber);
    };
    query.set_request(raw(requests_.open(on_answer, run.task)));
    zone_.output.queries.push_back(std::move(query));
  } else {
    if (store_.unanswered() + put_off_ >= most_queries_waiting)
      throw Fault("{} questions wait for the store already", most_queries_waiting);
    ask_store(query, *run.task);
  }
  return Outcome::await();
}

void Inquiries::ask_store(const records::Query& query, Task& fiber) {
  const auto ask_again = [this, query](const records::Answer&, Task* waiter) {
    --put_off_;
    if (waiter != nullptr) ask_store(query, *waiter);
  };
  const auto on_answer = [this, ask_again](const records::Answer& answer, Task* waiter) {
    if (waiter == nullptr || !answer.rows().must_wait()) return resume(answer, waiter);
    ++put_off_;
    std::ignore = requests_.open(ask_again, waiter, zone_.after(wait_for_an_index));
  };
  store_.ask(query, on_answer, &fiber);
}

void Inquiries::resume(const records::Answer& answer, Task* fiber) {
  if (fiber == nullptr) return;
  answers_[fiber] = answer;
  scheduler_.wake(*fiber);
}

records::Answer Inquiries::take_answer(Run& run) {
  return std::move(answers_.extract(run.task).mapped());
}

void Inquiries::review() {
  // What is left was for fibers that have ended.
  if (!zone_.output.fibers_deferred) answers_.clear();
}

}  // namespace passerby::sim
