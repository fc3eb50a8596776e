#include "tools/replay/flame_graph.hpp"

#include <fmt/format.h>

#include <ranges>

#include "runtime/debugging/sources.hpp"
#include "runtime/inspection/source_line.hpp"
#include "sim/zone.hpp"

namespace passerby::tools {
namespace {

std::string as_frame(const std::string& text) {
  std::string frame = unicode::printable(text);
  std::ranges::replace(frame, ';', ',');
  return frame;
}

std::string frame_at(const script::Program& program, script::Address address) {
  // A step that serves a statement counts as that one.
  script::Address own = address;
  while (program.code[own].cost == 0 && program.code[own].a.bank == script::Bank::scratch &&
         program.start_of_statement(own + 1) <= own && own + 1 < program.code.size())
    ++own;
  while (program.code[own].cost == 0 && own > 0 && program.code[own].op != script::Op::leave) --own;
  const Location where = program.locate(own);
  return as_frame(fmt::format("{} ({}:{})", runtime::statement_at(where),
                              runtime::debugging::key_of_source(where.path), where.position.line));
}

}  // namespace

void FlameGraph::on_start(const script::Fiber& fiber, const script::Subject& /*subject*/) {
  fiber_ = &fiber;
  weights_ = &by_map_and_program_[{std::string(zone_->map_name()), fiber.image->shared_program()}];
  within_calls_ = nullptr;
  statement_ = nullptr;
}

void FlameGraph::on_step(script::Address address, std::int64_t spent) {
  if (statement_ != nullptr) *statement_ += spent - spent_before_;
  spent_before_ = spent;
  if (std::exchange(depth_, fiber_->depth) != fiber_->depth || within_calls_ == nullptr) {
    std::vector<script::Address> calls;
    for (const script::Frame* frame = fiber_->frame.get(); frame != nullptr; frame = frame->outer.get())
      calls.push_back(frame->call);
    within_calls_ = &(*weights_)[calls];
  }
  statement_ = &(*within_calls_)[address];
}

void FlameGraph::on_stop(script::Stop /*stop*/, std::int64_t spent) {
  *statement_ += spent - spent_before_;
}

std::string FlameGraph::folded() const {
  std::map<std::string, std::int64_t> stacks;
  for (const auto& [where, weights] : by_map_and_program_) {
    const script::Program& program = *where.second;
    for (const auto& [calls, statements] : weights) {
      std::string stack = as_frame(where.first) + ';' + as_frame(program.name);
      for (const script::Address call : calls | std::views::reverse) stack += ';' + frame_at(program, call);
      for (const auto& [address, weight] : statements) {
        if (weight > 0) stacks[stack + ';' + frame_at(program, address)] += weight;
      }
    }
  }
  std::string text;
  for (const auto& [stack, weight] : stacks) text += fmt::format("{} {}\n", stack, weight);
  return text;
}

}  // namespace passerby::tools
