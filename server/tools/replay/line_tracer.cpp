#include "tools/replay/line_tracer.hpp"

#include <fmt/format.h>

#include <utility>

#include "base/names.hpp"
#include "runtime/inspection/objects.hpp"
#include "runtime/inspection/source_line.hpp"
#include "sim/core/core.hpp"
#include "sim/zone.hpp"

namespace passerby::tools {

LineTracer::LineTracer(const sim::Zone& zone, const std::string& name,
                       std::function<void(const std::string&)> write)
    : zone_(zone), name_key_(name_key(name)), write_(std::move(write)) {}

void LineTracer::on_start(const script::Fiber& fiber, const script::Subject& subject) {
  const sim::Core& core = zone_.core();
  const world::ObjectHead* self = core.population.find_remains(subject.self);
  fiber_ = self != nullptr && name_key(self->name.view()) == name_key_ ? &fiber : nullptr;
  if (fiber_ == nullptr) return;
  self_variables_ = subject.self_variables;
  before_ = variables();
  const world::ObjectHead* player = core.population.find(subject.player);
  write_(fmt::format("{} tick {}: {} (id {}){}", core.zone.host, core.zone.now.number, self->name.view(),
                     world::HandleTable::short_id(self->id),
                     player == nullptr || player == self ? "" : ", for " + std::string(player->name.view())));
}

void LineTracer::on_step(script::Address address, std::int64_t /*spent*/) {
  if (fiber_ == nullptr) return;
  const script::Program& program = fiber_->image->program();
  // The steps that only serve a statement cost nothing.
  if (program.code[address].cost == 0) return;
  finish_statement();
  const Location where = program.locate(address);
  statement_ = fmt::format("  {}: {}", runtime::line_name(where), runtime::statement_at(where));
}

void LineTracer::on_stop(script::Stop stop, std::int64_t /*spent*/) {
  if (fiber_ == nullptr) return;
  finish_statement();
  if (stop == script::Stop::faulted) write_("  it faults, and the run is undone");
  if (stop == script::Stop::aborted) write_("  the run is undone");
}

std::vector<std::string> LineTracer::variables() const {
  const script::Program& program = fiber_->image->program();
  std::vector<std::string> all;
  const auto add = [&](const std::vector<script::Variable>& names, const script::Value* values) {
    for (const script::Variable& variable : names)
      all.push_back(variable.name + " = " + runtime::as_line(runtime::describe(*values++)));
  };
  add(program.fiber_variables, fiber_->variables.begin());
  add(program.self_variables, self_variables_);
  return all;
}

void LineTracer::finish_statement() {
  if (statement_.empty()) return;
  std::vector<std::string> now = variables();
  std::string changes;
  for (std::size_t index = 0; index < now.size(); ++index) {
    if (now[index] != before_[index]) changes += (changes.empty() ? "  => " : ", ") + now[index];
  }
  before_ = std::move(now);
  write_(std::exchange(statement_, {}) + changes);
}

}  // namespace passerby::tools
