#include "runtime/inspection/line_tracer.hpp"

#include <fmt/format.h>

#include "base/names.hpp"
#include "runtime/inspection/source_line.hpp"
#include "sim/core/core.hpp"
#include "sim/language.hpp"
#include "sim/zone.hpp"

namespace passerby::runtime {

LineTracer::LineTracer(const std::string& name, std::function<void(const std::string&)> write)
    : name_key_(name_key(name)), write_(std::move(write)) {}

void LineTracer::on_start(const script::Fiber& fiber, const script::Subject& subject) {
  sim::Core& core = zone_->core();
  const world::ObjectHead* self = core.population.find_remains(subject.self);
  run_.reset();
  if (self == nullptr || (!name_key_.empty() && name_key(self->name.view()) != name_key_)) return;
  has_traced_ = true;
  run_ = {&core, &fiber, subject};
  before_ = look();
  const world::ObjectHead* player = core.population.find(subject.player);
  write_(fmt::format("{} tick {}: {} (id {}){}", core.zone.host, core.zone.now.number, self->name.view(),
                     world::HandleTable::short_id(self->id),
                     player == nullptr || player == self ? "" : ", for " + std::string(player->name.view())));
}

void LineTracer::on_step(script::Address address, std::int64_t /*spent*/) {
  if (!run_) return;
  const script::Program& program = run_->fiber->image->program();
  const script::Instruction& step = program.code[address];
  // The steps that only serve a statement cost nothing.
  if (step.cost > 0) {
    finish_statement();
    const Location where = program.locate(address);
    statement_ = fmt::format("  {}: {}", line_name(where), statement_at(where));
  }
  if (step.op != script::Op::set_shared && step.op != script::Op::add_shared) return;
  const script::SharedVariable& variable = program.shared_variables[step.a.index];
  if (sim::language().scopes()[variable.scope].name == "world") asked_ = "world." + variable.name;
}

void LineTracer::on_stop(script::Stop stop, std::int64_t /*spent*/) {
  if (!run_) return;
  finish_statement();
  if (stop == script::Stop::faulted) write_("  it faults, and the run is undone: " + fault_);
  if (stop == script::Stop::aborted) write_("  the run is undone");
}

Json LineTracer::look() const {
  Json all = run_->locals();
  for (const Json& part : {run_->own(), run_->saved(), run_->bag()}) all.update(part);
  return all;
}

void LineTracer::finish_statement() {
  if (statement_.empty()) return;
  Json now = look();
  std::vector<std::string> changes;
  for (const auto& [name, value] : now.items()) {
    if (before_.value(name, Json()) != value)
      changes.push_back(fmt::format("{} = {}", name, run_->show(value)));
  }
  for (const auto& [name, value] : before_.items()) {
    if (name.starts_with("bag.") && !now.contains(name)) changes.push_back(name + " = 0");
  }
  if (!asked_.empty()) changes.push_back(std::exchange(asked_, {}) + " goes to the realm");
  before_ = std::move(now);
  write_(fmt::format("{}{}{}", std::exchange(statement_, {}), changes.empty() ? "" : "  => ",
                     fmt::join(changes, ", ")));
}

}  // namespace passerby::runtime
