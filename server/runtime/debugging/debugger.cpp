#include "runtime/debugging/debugger.hpp"

#include <set>

#include "runtime/debugging/expression.hpp"

namespace passerby::runtime::debugging {

Debugger::Debugger(Sources sources, bool is_live, std::function<void(Json)> send)
    : sources_(std::move(sources)), is_live_(is_live), send_(std::move(send)) {}

Json Debugger::response_to(const Json& request, Json body) {
  return {{"type", "response"},
          {"request_seq", request.value("seq", Json(0))},
          {"command", request.value("command", Json(""))},
          {"success", true},
          {"body", std::move(body)}};
}

Json Debugger::refusal_of(const Json& request, const std::string& reason) {
  Json response = response_to(request, Json::object());
  response.update({{"success", false}, {"message", reason}});
  return response;
}

Json Debugger::event(const char* name, Json body) {
  return {{"type", "event"}, {"event", name}, {"body", std::move(body)}};
}

void Debugger::learn(std::span<const std::shared_ptr<const script::Program>> programs) {
  const Lock lock(mutex_);
  for (const auto& program : programs) sources_.outline_of(program);
}

void Debugger::handle(const Json& request) {
  const Lock lock(mutex_);
  try {
    send_(response_to(request, answer(request.at("command"), request.value("arguments", Json::object()))));
  } catch (const std::exception& error) {
    send_(refusal_of(request, error.what()));
  }
}

Json Debugger::answer(const std::string& command, const Json& arguments) {
  const std::map<std::string_view, Json (Standstill::*)(const Json&)> questions{
      {"threads", &Standstill::threads},   {"stackTrace", &Standstill::stack_trace},
      {"scopes", &Standstill::scopes},     {"variables", &Standstill::variables},
      {"evaluate", &Standstill::evaluate}, {"dataBreakpointInfo", &Standstill::data_breakpoint_info}};
  if (command == "threads" && !standstill_)
    return {{"threads", Json::array({{{"id", 1}, {"name", "The world"}}})}};
  if (const auto question = questions.find(command); question != questions.end())
    return (standstill().*question->second)(arguments);
  if (command == "setBreakpoints") return breakpoints_.set_lines(arguments, sources_);
  if (command == "setExceptionBreakpoints") return breakpoints_.set_exceptions(arguments);
  if (command == "exceptionInfo")
    return {{"exceptionId", "fault"}, {"description", fault_}, {"breakMode", "always"}};
  if (command == "source") return {{"content", sources_.text_of(arguments.at("sourceReference"))}};
  if (command == "configurationDone") return Json::object();
  if (command == "setDataBreakpoints") {
    Json verdicts = breakpoints_.set_data(arguments);
    if (standstill_) prime_watches();
    return verdicts;
  }
  if (command == "pause") {
    if (!standstill_ && course_.kind != Course::Kind::abandon) course_ = {Course::Kind::to_anything};
    return Json::object();
  }
  take_course(course_for(command, arguments));
  return {{"allThreadsContinued", true}};
}

Standstill& Debugger::standstill() {
  if (!standstill_) throw Mistake("the world is running");
  return *standstill_;
}

/// So that the very next statement's change is seen as one.
void Debugger::prime_watches() {
  const Standstill::Thread& stopped = standstill_->thread(standstill_->stopped_thread());
  for (Watch& watch : breakpoints_.watches) {
    for (sim::Core* core : standstill_->zones()) watch.look({core}, Moment::none);
    if (stopped.trail != nullptr) watch.look(stopped.vantage, stopped.trail->first_run);
    watch.before_run = watch.value;
  }
}

Debugger::Course Debugger::course_for(const std::string& command, const Json& arguments) {
  using enum Course::Kind;
  if (!std::set<std::string_view>{"continue", "next", "stepIn", "stepOut", "stepBack", "reverseContinue"}
           .contains(command))
    throw Mistake("there is no request " + command);
  const Standstill& held = standstill();
  if (command == "continue") return {on};
  if (is_live_ && (command == "stepBack" || command == "reverseContinue"))
    throw Mistake("a live server cannot go back; save its last minutes, and debug that recording");
  if (command == "reverseContinue") return {.kind = search, .goal = {.moment = now_}};

  const Standstill::Thread& thread = held.thread(arguments.at("threadId"));
  const std::size_t depth = thread.trail != nullptr ? thread.vantage.fiber->depth : 0;
  if (command == "stepBack") {
    const Moment own = thread.trail != nullptr ? thread.trail->last_within(depth) : Moment::none;
    return {.kind = seek, .goal = {.reason = "step", .moment = own != Moment::none ? own : last_statement_}};
  }
  if (thread.trail == nullptr) return {to_a_statement};
  if (command == "stepIn") return {step, thread.trail->thread, SIZE_MAX};
  if (command == "next") return {step, thread.trail->thread, depth};
  return depth == 0 ? Course{on} : Course{step, thread.trail->thread, depth - 1};
}

void Debugger::take_course(Course course) {
  if (course.kind == Course::Kind::seek || course.kind == Course::Kind::search)
    next_course_ = std::exchange(course, {Course::Kind::abandon});
  course_ = std::move(course);
  standstill_.reset();
  is_holding_ = false;
  released_.notify_all();
}

void Debugger::let_go() {
  const Lock lock(mutex_);
  next_course_.reset();
  take_course({Course::Kind::abandon});
}

bool Debugger::starts_again() {
  const Lock lock(mutex_);
  if (!next_course_) return false;
  course_ = *std::exchange(next_course_, std::nullopt);
  // Before the first statement there is nothing to see.
  if (course_.goal.moment == Moment::none)
    course_ = {.kind = Course::Kind::to_a_statement, .goal = course_.goal};
  now_ = last_statement_ = Moment::none;
  found_ = found_for_sure_ = std::nullopt;
  trails_ = {};
  breakpoints_.forget_the_past();
  return true;
}

void Debugger::print(const char* category, const std::string& line) {
  const Lock lock(mutex_);
  say(category, line);
}

void Debugger::say(const char* category, const std::string& line) const {
  if (!is_in_the_past()) send_(event("output", {{"category", category}, {"output", line + '\n'}}));
}

Debugger::Lock Debugger::enter() {
  Lock lock(mutex_);
  released_.wait(lock, [this] { return !standstill_; });
  return lock;
}

void Debugger::pass(Lock& lock, const Point& point) {
  const Moment moment = now_ = Moment{raw(now_) + 1};
  if (const std::optional<Hit> hit = reason_to_stop(point); hit && may_stop_) hold(lock, point, *hit);
  if (!point.is_before_statement) return;
  last_statement_ = moment;
  point.thread.trail->note(point.thread.vantage.fiber->depth, moment);
}

std::optional<Debugger::Hit> Debugger::reason_to_stop(const Point& point) {
  using enum Course::Kind;
  if (course_.kind == search) {
    if (point.hit && (point.hit->moment != Moment::none || now_ < course_.goal.moment)) {
      found_ = point.hit;
      if (found_->moment == Moment::none) found_->moment = now_;
    }
    if (now_ < course_.goal.moment) return std::nullopt;
    next_course_ = {.kind = seek,
                    .goal = found_.value_or(Hit{.description = "Nothing earlier would stop it"})};
    course_ = {abandon};
  }
  if (course_.kind == seek && now_ == course_.goal.moment) return course_.goal;
  if (is_in_the_past()) return std::nullopt;
  if (point.hit) return point.hit;
  if (course_.kind == to_anything) return Hit{"pause"};
  if (!point.is_before_statement) return std::nullopt;
  if (course_.kind == to_a_statement) return last_statement_ == Moment::none ? course_.goal : Hit{"step"};
  const bool is_there = course_.kind == step && point.thread.trail->thread == course_.thread &&
                        point.thread.vantage.fiber->depth <= course_.depth;
  return is_there ? std::optional(Hit{"step"}) : std::nullopt;
}

void Debugger::hold(Lock& lock, const Point& point, const Hit& hit) {
  std::vector<sim::Core*> zones(point.zones.begin(), point.zones.end());
  if (zones.empty()) zones.push_back(point.thread.vantage.core);
  standstill_.emplace(point.thread, std::move(zones), trails_, sources_);
  is_holding_ = true;
  course_ = {};
  Json body{{"reason", hit.reason}, {"threadId", standstill_->stopped_thread()}, {"allThreadsStopped", true}};
  if (hit.breakpoint != 0) body["hitBreakpointIds"] = {hit.breakpoint};
  if (!hit.description.empty()) {
    body.update({{"description", hit.description}, {"text", hit.description}});
    say("console", hit.description);
  }
  send_(event("stopped", std::move(body)));
  released_.wait(lock, [this] { return !standstill_; });
}

}  // namespace passerby::runtime::debugging
