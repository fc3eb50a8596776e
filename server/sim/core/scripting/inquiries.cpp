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
    if (calls_under_way_.size() == most_calls_under_way)
      return Outcome::fail("too many requests are under way");
    query.set_request(raw(*calls_under_way_.insert(requests_.open(after_call_(), run.task)).first));
    zone_.output.queries.push_back(std::move(query));
  } else {
    if (store_.unanswered() + put_off_ >= most_queries_waiting)
      throw Fault("{} questions wait for the store already", most_queries_waiting);
    store_.ask(query, after_query_(query), run.task);
  }
  return Outcome::await();
}

void Inquiries::on_stores_answer(const records::Answer& answer, Task* fiber, const records::Query& query) {
  if (fiber == nullptr || !answer.rows().must_wait()) return resume(answer, fiber);
  ++put_off_;
  std::ignore = requests_.open(after_pause_(query), fiber, zone_.after(wait_for_an_index));
}

void Inquiries::ask_again(Task* fiber, const records::Query& query) {
  --put_off_;
  if (fiber != nullptr) store_.ask(query, after_query_(query), fiber);
}

void Inquiries::resume(const records::Answer& answer, Task* fiber) {
  if (fiber == nullptr) return;
  answers_[fiber] = answer;
  scheduler_.wake(*fiber);
}

records::Answer Inquiries::take_answer(Run& run) {
  return std::move(answers_.extract(run.task).mapped());
}

void Inquiries::give_up_calls() {
  if (calls_under_way_.empty()) return;
  zone_.output.log.push_back(
      {LogLine::Kind::warning, fmt::format("requests to services that fail because the zone has moved: {}",
                                           calls_under_way_.size())});
  while (!calls_under_way_.empty()) requests_.answer(*calls_under_way_.begin(), std::nullopt);
}

void Inquiries::review() {
  // What is left was for fibers that have ended.
  if (!zone_.output.fibers_deferred) answers_.clear();
}

}  // namespace passerby::sim
