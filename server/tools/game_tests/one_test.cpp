#include "tools/game_tests/one_test.hpp"

#include "base/unicode.hpp"
#include "script/vm/fault_report.hpp"
#include "script/vm/machine.hpp"
#include "sim/features/npcs/spawner.hpp"
#include "tools/game_tests/test_language.hpp"

namespace passerby::tools {
namespace {

using script::Fault;
using script::Stop;

constexpr std::chrono::days longest_test{7};
constexpr std::size_t most_log_lines = 200;

/// A test's fiber belongs to no zone. Between ticks it is lent to the one where its player is, so that it
/// can use the game's own instructions there. Its values then lie in several arenas, which is sound only
/// because one thread runs them all, and all zones hash names alike.
class RunningTest {
 public:
  RunningTest(const GameTest& test, const content::Game& game, Seed seed, runtime::Onlooker& onlooker)
      : game_(game),
        onlooker_(onlooker),
        image_(script::Image::load(test.program, arena_)),
        stage_(game, seed) {
    auto variables = image_ ? image_->instantiate(test.program->fiber_variables, arena_) : std::nullopt;
    auto own = image_ ? image_->instantiate(test.program->self_variables, arena_) : std::nullopt;
    if (!variables || !own) throw std::runtime_error("zone_memory_mb is too small for the test " + test.name);
    task_.fiber = {.image = image_, .variables = std::move(*variables), .next = test.entry};
    self_variables_ = std::move(*own);
    stage_.sandbox.show_to(onlooker);
    stage_.sandbox.on_line = [this](const sim::LogLine& line) { note(line); };
  }

  TestResult run() {
    try {
      stage_.act_as("Tester");
      Stop stop = Stop::waiting;
      for (let_time_pass(); stop == Stop::waiting && !has_failed_; let_time_pass()) stop = run_fiber();
      if (stop == Stop::failure || stop == Stop::aborted)
        throw Fault("the test ended with 'return failure' or 'abort'");
      if (!has_failed_) stage_.require_no_errors();
    } catch (const Fault& fault) {
      task_.fiber.next -= task_.fiber.next > 0 ? 1 : 0;
      fail(fault.what());
    }
    if (!failure_.empty()) log_.push_back(failure_);
    return {!has_failed_, std::move(log_)};
  }

 private:
  void note(const sim::LogLine& line) {
    const bool is_fault = line.kind == sim::LogLine::Kind::fault;
    has_failed_ = has_failed_ || is_fault;
    if (log_.size() == most_log_lines) log_.erase(log_.begin());
    log_.push_back(is_fault ? line.text : unicode::printable(line.text));
  }

  void fail(const std::string& message) {
    has_failed_ = true;
    failure_ = script::report_fault(task_.fiber, message).in_full();
  }

  /// Null while they are logging in or between zones.
  sim::Player* seated_player() {
    sim::Zone* zone = stage_.sandbox.zone_of(*stage_.connection());
    return zone == nullptr ? nullptr : zone->core().population.player_on(*stage_.connection());
  }

  void let_time_pass() {
    const TickRate rate = game_.content->rules.rate;
    const Ticks pause = std::max(std::exchange(stage_.pause, {}), Ticks{1});
    if (pause.count > rate.covering(longest_test).count - passed_.count)
      throw Fault("a test may last {} virtual days at most; 'set_clock' moves the date further",
                  longest_test.count());
    passed_.count += pause.count;
    if (std::exchange(stage_.wants_restart, false)) {
      stand_in_ = ObjectId::none;
      stage_.restart();
    }
    for (Ticks step; step < pause; ++step.count) stage_.sandbox.step();
    for (Ticks step; stage_.connection() && seated_player() == nullptr; ++step.count) {
      if (step > rate.covering(std::chrono::minutes(1))) throw Fault("the player does not get into any zone");
      stage_.sandbox.step();
    }
  }

  /// For when no player is logged in.
  sim::Character& stand_in(sim::Core& core) {
    if (auto* known = sim::as<sim::Character>(core.population.find(stand_in_))) return *known;
    sim::Npc* npc = core.systems.get<sim::Spawner>().spawn(
        {.position = game_.content->start.position, .role = sim::Role::zone});
    if (npc == nullptr) throw Fault("{}", core.zone.last_refusal);
    stand_in_ = npc->id;
    return *npc;
  }

  /// Copies strings and lists out of the zones' memory, which a restart or the end of an instance takes away.
  script::Value at_home(const script::Value& value) {
    if (value.type() == script::Type::text)
      return script::Value(memory::Text::make(arena_, value.text().view()).value());
    if (value.type() < script::Type::list) return value;
    script::List parts;
    if (!parts.prepare(arena_, value.parts().size())) throw std::bad_alloc();
    for (const script::Value& part : value.parts()) parts.push(at_home(part));
    return value.type() == script::Type::list ? script::Value(std::move(parts))
                                              : script::Value(script::Record{std::move(parts)});
  }

  void bring_home(const memory::Array<script::Value>& values) {
    for (script::Value& value : values) value = at_home(value);
  }

  Stop run_fiber() {
    const std::optional<ConnectionId> connection = stage_.connection();
    sim::Zone& zone =
        connection ? *stage_.sandbox.zone_of(*connection) : stage_.sandbox.zone(game_.content->start.zone);
    onlooker_.turn_to(zone);
    sim::Core& core = zone.core();
    core.nearby.forget();
    task_.owner = connection ? seated_player() : &stand_in(core);
    task_.player = connection ? task_.owner->id : ObjectId::none;
    TestRun host(core, stage_);
    host.task = &task_;
    core.scheduler.make_current(task_);
    script::Machine machine(test_language(), host);
    machine.set_tracer(&onlooker_);
    const Stop stop = machine.run(task_.fiber, {task_.owner->id, self_variables_.begin(), task_.player});
    if (stop == Stop::faulted) fail(machine.fault());
    bring_home(task_.fiber.variables);
    bring_home(self_variables_);
    for (script::Frame* frame = task_.fiber.frame.get(); frame != nullptr; frame = frame->outer.get())
      bring_home(frame->saved);
    return stop;
  }

  const content::Game& game_;
  runtime::Onlooker& onlooker_;
  memory::Pool pool_{game_.content->rules.zone_pages()};
  memory::Arena arena_{pool_, game_.content->rules.zone_pages()};
  script::ImageRef image_;
  Stage stage_;
  sim::Task task_;
  memory::Array<script::Value> self_variables_;
  ObjectId stand_in_ = ObjectId::none;
  Ticks passed_;
  bool has_failed_ = false;
  std::string failure_;
  std::vector<std::string> log_;
};

}  // namespace

TestResult run_test(const GameTest& test, const content::Game& game, Seed seed, runtime::Onlooker& onlooker) {
  return RunningTest(test, game, seed, onlooker).run();
}

}  // namespace passerby::tools
