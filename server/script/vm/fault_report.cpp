#include "script/vm/fault_report.hpp"

#include <fmt/core.h>

namespace passerby::script {

Diagnostic report_fault(const Fiber& fiber, std::string message) {
  constexpr std::size_t most_notes = 10;
  const Program& program = fiber.image->program();
  Diagnostic report{program.locate(fiber.next), std::move(message)};
  std::size_t unlisted = fiber.depth;
  for (const Frame* frame = fiber.frame.get(); frame != nullptr && report.notes.size() < most_notes;) {
    const Address call = frame->call;
    std::size_t times = 0;
    for (; frame != nullptr && frame->call == call; frame = frame->outer.get()) ++times;
    unlisted -= times;
    report.notes.push_back(fmt::format("called from {}{}", program.locate(call).to_string(),
                                       times > 1 ? fmt::format(", {} times over", times) : ""));
  }
  if (unlisted > 0) report.notes.push_back(fmt::format("and from {} more calls", unlisted));
  return report;
}

}  // namespace passerby::script
