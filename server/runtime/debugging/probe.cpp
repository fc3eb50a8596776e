#include "runtime/debugging/probe.hpp"

#include <fmt/format.h>

#include "runtime/debugging/expression.hpp"
#include "sim/core/core.hpp"
#include "sim/zone.hpp"

namespace passerby::runtime::debugging {

void Probe::turn_to(sim::Zone& zone) {
  zone_ = &zone;
  const Debugger::Lock lock = debugger_->enter();
  if (!debugger_->is_live_ && debugger_->course_.kind == Debugger::Course::Kind::abandon)
    throw Debugger::Interruption();
}

void Probe::after_tick(const sim::TickInput& /*input*/, const sim::TickOutput& output) {
  Debugger::Lock lock = debugger_->enter();
  for (const sim::LogLine& line : output.log)
    debugger_->say(line.kind == sim::LogLine::Kind::print ? "stdout" : "stderr", line.text);
  if (!zone_->is_vacant()) pass_between_runs(lock);
}

void Probe::at_end(std::span<sim::Zone* const> zones) {
  std::vector<sim::Core*> cores;
  for (sim::Zone* each : zones) {
    if (!each->is_vacant()) cores.push_back(&each->core());
  }
  if (cores.empty()) return;
  sim::Core* busiest =
      std::ranges::max(cores, {}, [](sim::Core* each) { return each->population.player_count(); });
  Debugger::Lock lock = debugger_->enter();
  debugger_->pass(lock,
                  {.thread = {{busiest}}, .hit = Hit{"pause", "The recording ends here"}, .zones = cores});
}

void Probe::pass_between_runs(Debugger::Lock& lock) {
  const Standstill::Thread nobody{{&zone_->core()}};
  debugger_->pass(lock, {.thread = nobody, .hit = look_at_watches(nobody)});
}

void Probe::on_start(const script::Fiber& fiber, const script::Subject& subject) {
  Debugger::Lock lock = debugger_->enter();
  pass_between_runs(lock);
  Trail& trail = debugger_->trails_.of(fiber);
  if (trail.first_run == Moment::none) trail.first_run = debugger_->now_;
  running_ = {{&zone_->core(), &fiber, subject}, &trail, fiber.next};
  outline_ = &debugger_->sources_.outline_of(fiber.image->shared_program());
  statement_.reset();
  is_resuming_ = fiber.resuming || trail.retries;
  fault_.clear();
  debugger_->found_for_sure_ = debugger_->found_;
  has_watches_ = !debugger_->breakpoints_.watches.empty();
  for (Watch& watch : debugger_->breakpoints_.watches) {
    if (watch.target.contains("fiber")) watch.look(running_.vantage, trail.first_run);
    watch.before_run = watch.value;
  }
}

void Probe::on_step(script::Address address, std::int64_t /*spent*/) {
  const Outline::Statement& statement = outline_->statements[address];
  if (std::exchange(is_resuming_, false)) {
    statement_ = outline_->program->start_of_statement(address);
    running_.at = statement.address != script::no_address ? statement.address : address;
  } else if (statement.address != script::no_address) {
    Debugger::Lock lock = debugger_->enter();
    std::optional<Hit> hit = look_at_watches(running_);
    // A line with several statements is met once.
    const Outline::Statement* last =
        statement_ && *statement_ < address ? &outline_->statements[*statement_] : nullptr;
    if (last == nullptr || last->line != statement.line || last->file != statement.file) {
      if (std::optional<Hit> at_line = look_at_line(statement); at_line && !hit) hit = std::move(at_line);
    }
    statement_ = address;
    running_.at = statement.address;
    debugger_->pass(lock, {running_, true, std::move(hit)});
    has_watches_ = !debugger_->breakpoints_.watches.empty();
  }
  if (has_watches_) note_writes(address);
}

void Probe::on_stop(script::Stop stop, std::int64_t /*spent*/) {
  Debugger::Lock lock = debugger_->enter();
  std::optional<Hit> hit;
  if (stop == script::Stop::faulted || stop == script::Stop::aborted) {
    // What it has changed is about to be as it was.
    write_.reset();
    for (Watch& watch : debugger_->breakpoints_.watches) watch.value = watch.before_run;
    if (debugger_->found_ && std::string_view(debugger_->found_->reason) == "data breakpoint")
      debugger_->found_ = debugger_->found_for_sure_;
  } else {
    hit = look_at_watches(running_);
  }
  if (stop == script::Stop::faulted && debugger_->breakpoints_.stops_at_faults)
    hit = {"exception", debugger_->fault_ = fault_};
  debugger_->pass(lock, {running_, false, hit});

  const script::Fiber& fiber = *running_.vantage.fiber;
  running_.trail->next = {fiber.image.get(), fiber.next};
  running_.trail->retries = !fiber.resuming && statement_ == fiber.next;
  if (stop != script::Stop::waiting) debugger_->trails_.forget(fiber);
}

void Probe::note_writes(script::Address address) {
  const Debugger::Lock lock = debugger_->enter();
  for (Watch& watch : debugger_->breakpoints_.watches) {
    std::string problem;
    if (watch.is_written_by(*outline_->program, outline_->program->code[address]) &&
        watch.is_hit(running_.vantage, problem))
      write_ = {"data breakpoint", problem.empty() ? watch.name + " is written" : problem, watch.id,
                debugger_->last_statement_};
  }
}

std::optional<Debugger::Hit> Probe::look_at_watches(const Standstill::Thread& from) {
  std::optional<Hit> hit = std::exchange(write_, std::nullopt);
  const bool is_in_a_run = from.trail != nullptr;
  for (Watch& watch : debugger_->breakpoints_.watches) {
    const std::optional<std::string> change =
        watch.look(from.vantage, is_in_a_run ? from.trail->first_run : Moment::none);
    std::string problem;
    if (!change || !watch.is_hit(from.vantage, problem)) continue;
    hit = {"data breakpoint",
           fmt::format("{}{}{}{}", *change, is_in_a_run ? "" : ", by the server and not by a statement",
                       problem.empty() ? "" : "; ", problem),
           watch.id, is_in_a_run ? from.trail->last_within(SIZE_MAX - 1) : Moment::none};
  }
  return hit;
}

std::optional<Debugger::Hit> Probe::look_at_line(const Outline::Statement& statement) {
  std::optional<Hit> hit;
  for (Breakpoint* breakpoint : debugger_->breakpoints_.at(*outline_, statement, debugger_->sources_)) {
    std::string problem;
    if (!breakpoint->is_hit(running_.vantage, problem)) continue;
    if (breakpoint->log_message.empty() || !problem.empty()) {
      hit = Hit{"breakpoint", problem, breakpoint->id};
    } else {
      debugger_->say("console", fill_in(breakpoint->log_message, running_.vantage));
    }
  }
  return hit;
}

}  // namespace passerby::runtime::debugging
