#include "sim/core/commits/requests.hpp"

namespace passerby::sim {

RequestId Requests::open(Resume resume, Task* fiber, std::optional<Tick> deadline) {
  const RequestId id{committer_.new_id()};
  Waiting& waiting = waiting_[id];
  waiting.resume = std::move(resume);
  waiting.deadline = deadline;
  if (fiber != nullptr) waiting.fiber.push_back(*fiber);
  if (deadline) deadlines_.emplace(*deadline, id);
  return id;
}

void Requests::answer(const records::Answer& answer) {
  const auto entry = waiting_.extract(RequestId{answer.request()});
  if (!entry) return;
  Waiting& waiting = entry.mapped();
  if (waiting.deadline) deadlines_.erase({*waiting.deadline, entry.key()});
  Task* fiber = waiting.fiber.empty() ? nullptr : &waiting.fiber.front();
  waiting.fiber.clear();
  waiting.resume(answer, fiber);
}

void Requests::answer(RequestId request, std::optional<std::uint64_t> number) {
  records::Answer whole;
  whole.set_request(raw(request));
  if (number) whole.set_number(*number);
  answer(whole);
}

void Requests::expire(Tick now) {
  while (!deadlines_.empty() && deadlines_.begin()->first <= now)
    answer(deadlines_.begin()->second, std::nullopt);
}

}  // namespace passerby::sim
