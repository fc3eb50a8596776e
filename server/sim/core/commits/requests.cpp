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
  answered.raise(entry.key());
  waiting.resume(answer, fiber);
}

void Requests::checkpoint(Archive& archive) {
  archive(state());
  for (auto& [id, waiting] : waiting_) {
    if (archive.is_reading()) waiting.resume = Bound();
    auto* bound = waiting.resume.target<Bound>();
    ensure(bound != nullptr, "a zone resumes its requests through continuations");
    bound->sequel =
        sequels_.at(archive.pass<std::size_t>(std::ranges::find(sequels_, bound->sequel) - sequels_.begin()));
    bound->sequel->transfer(archive, bound->arguments);
  }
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
