#include "runtime/zone_runner.hpp"

#include <fmt/core.h>

#include "base/refusal.hpp"
#include "runtime/debugging/attachment.hpp"
#include "runtime/debugging/probe.hpp"

namespace passerby::runtime {
namespace {

// The bounds of a tick's input. Other envelopes are bounded by the number of connections.
constexpr int most_commands = 100'000;
constexpr std::size_t most_signal_bytes = std::size_t{16} << 20;

constexpr std::int64_t log_lines_per_second = 500;
constexpr std::size_t most_looks = 64;
constexpr std::chrono::seconds longest_wait_of_news{1};

}  // namespace

ZoneRunner::ZoneRunner(const sim::ContentRef& content, const std::string& name,
                       const records::Recovery& stored, std::shared_ptr<memory::Pool> pool, Seed seed,
                       Services services, std::unique_ptr<Outlet> outlet)
    : services_(services),
      outlet_(std::move(outlet)),
      pool_(std::move(pool)),
      zone_(stored.handover().has_zone() ? sim::Zone(content, *pool_, stored.handover().zone().checkpoint())
                                         : sim::Zone(content, name, *pool_, seed, stored)),
      track_(services.recorder, zone_, *content, seed, stored),
      rate_(content->rules.rate),
      profiler_(rate_),
      log_pace_(log_lines_per_second),
      status_{.name = name, .map = std::string(zone_.map_name()), .census = zone_.census()},
      ticker_(services.tick_threads, content->rules.rate, [this](Ticks slept) { return tick(slept); }) {
  zone_.set_stopwatch(&timer_);
  if (!stored.handover().has_zone()) return;
  inbox_->add([&](sim::TickInput& input) {
    input = stored.handover().zone().input();
    input.set_new_epoch(stored.epoch());
  });
}

void ZoneRunner::stop() {
  ticker_.stop();
  const std::scoped_lock zone(stopped_zone_);
  {
    const std::scoped_lock lock(status_mutex_);
    is_stopped_ = true;
  }
  allow_looks();
}

void ZoneRunner::close(std::optional<NodeId> leaving_node) {
  stop();
  const std::scoped_lock zone(stopped_zone_);
  inbox_->add([&](sim::TickInput& input) {
    input.set_closing(true);
    if (leaving_node) input.set_leaving_node(raw(*leaving_node));
  });
  step(ticker_.slept());
  store_commit();
  relay_log();
}

void ZoneRunner::pause() {
  stop();
  outlet_->announce_move();
}

void ZoneRunner::step_for_a_move(NodeId leaving_node) {
  const std::scoped_lock zone(stopped_zone_);
  inbox_->add([&](sim::TickInput& input) {
    input.set_closing(true);
    input.set_is_moving(true);
    input.set_leaving_node(raw(leaving_node));
  });
  outlet_->carry(step(ticker_.slept()), output_);
  last_commit_ = output_.commit ? output_.commit->number() : 0;
  store_commit();
  pass_on_queries();
  relay_log();
}

std::optional<records::Handover> ZoneRunner::handover() {
  const std::scoped_lock lock(stopped_zone_);
  sim::TickInput waiting = inbox_->add([](const sim::TickInput& input) { return input; });
  std::optional<std::string> checkpoint =
      zone_.is_vacant() || waiting.stored_commit() != last_commit_ ? std::nullopt : zone_.checkpoint();
  if (!checkpoint) return std::nullopt;
  records::Handover handover;
  records::Handover::Zone& zone = *handover.mutable_zone();
  zone.set_checkpoint(std::move(*checkpoint));
  *zone.mutable_input() = std::move(waiting);
  *zone.mutable_streams() = outlet_->streams();
  return handover;
}

bool ZoneRunner::submit(const Submission& command) {
  const bool taken = inbox_->add([&](sim::TickInput& input) {
    if (input.commands_size() >= most_commands) return false;
    command.write_to(*input.add_commands());
    return true;
  });
  ticker_.wake();
  if (!taken) {
    const std::scoped_lock lock(status_mutex_);
    ++status_.commands_refused;
  }
  return taken;
}

ZoneStatus ZoneRunner::status() const {
  const std::scoped_lock lock(status_mutex_);
  ZoneStatus status = status_;
  status.last_tick = ticker_.last_tick();
  status.is_asleep = ticker_.is_asleep();
  if (status.is_asleep) {
    const net::Clock::time_point now = net::Clock::now();
    status.census.tick.number += (now - std::exchange(status.last_tick, now)) / rate_.period();
  }
  status.ticks_given_up = ticker_.ticks_given_up();
  return status;
}

void ZoneRunner::add_look(std::function<void(const sim::Zone&)> look) {
  std::unique_lock lock(status_mutex_);
  if (is_stopped_) {
    lock.unlock();
    const std::scoped_lock zone(stopped_zone_);
    return look(zone_);
  }
  if (looks_.size() == most_looks) throw Refusal("unavailable", status_.name + " does not tick");
  looks_.push_back(std::move(look));
  ticker_.wake();
}

void ZoneRunner::allow_looks() {
  std::unique_lock lock(status_mutex_);
  const auto looks = std::exchange(looks_, {});
  lock.unlock();
  for (const auto& each : looks) each(zone_);
}

void ZoneRunner::receive(records::Envelope envelope) {
  if (envelope.has_commands()) {
    for (const records::Command& command : envelope.commands().commands())
      std::ignore = submit({ConnectionId{command.connection()}, command.message(), command.is_muted(),
                            command.has_caught_up()});
    return;
  }
  if ((envelope.has_signal() || envelope.has_announcement()) &&
      (signal_bytes_ += envelope.SpaceUsedLong()) > most_signal_bytes) {
    const std::scoped_lock lock(status_mutex_);
    if (status_.signals_dropped++ == 0)
      services_.log.warning(status_.name + ": too many signals arrive, and some are dropped");
    return;
  }
  // No script reads a `world.` variable before the tick that takes its news in, so that can gather.
  const bool can_wait = envelope.has_world_values() && envelope.sequence() == 0 &&
                        net::Clock::now() < ticker_.last_tick() + longest_wait_of_news;
  inbox_->add([&](sim::TickInput& input) { *input.add_envelopes() = std::move(envelope); });
  if (!can_wait) ticker_.wake();
}

bool ZoneRunner::tick(Ticks slept) {
  // While the debugger holds one zone, the others do not begin a tick in which each would take up a thread.
  if (!outlet_->has_room() || services_.attachment.is_holding()) return false;
  signal_bytes_ = 0;
  outlet_->carry(step(slept), output_);
  ticker_.sleep(output_.may_sleep);
  store_commit();
  pass_on_queries();
  relay_log();
  allow_looks();

  const std::scoped_lock lock(status_mutex_);
  status_.map = std::string(zone_.map_name());
  status_.census = zone_.census();
  status_.times = timer_.times();
  status_.ticks_with_deferred_fibers += output_.fibers_deferred ? 1 : 0;
  return true;
}

const sim::TickInput& ZoneRunner::step(Ticks slept) {
  track_.add_checkpoint_if_due();
  std::optional<std::uint64_t> new_edition;
  sim::TickInput& input = inbox_->take([&](sim::ContentRef content) {
    new_edition = content->edition;
    zone_.reload(std::move(content));
  });
  services_.clock.stamp(input);
  input.set_slept(static_cast<std::uint32_t>(slept.count));
  track_.add_step(input, new_edition);

  zone_.set_tracer(profiler_.begin_tick() ? &profiler_ : nullptr);
  std::optional<debugging::Probe> probe;
  if (std::shared_ptr<debugging::Debugger> debugger = services_.attachment.debugger()) {
    probe.emplace(std::move(debugger)).turn_to(zone_);
    zone_.set_tracer(&*probe);
  }
  timer_.start();
  zone_.step(input, output_);
  timer_.stop();
  if (probe) probe->after_tick(input, output_);

  track_.add_outcome(input, output_);
  return input;
}

void ZoneRunner::store_commit() {
  if (output_.commit) services_.store.commit(std::move(*output_.commit), inbox_->acknowledger());
}

/// A zone that waits for an answer does not sleep, so none need wake it.
void ZoneRunner::pass_on_queries() {
  if (output_.queries.empty()) return;
  const auto on_answer = [inbox = inbox_](records::Answer answer) {
    inbox->add([&](sim::TickInput& input) { *input.add_answers() = std::move(answer); });
  };
  std::erase_if(output_.queries, [&](const records::Query& query) {
    if (query.has_http()) services_.switchboard.ask(query, on_answer);
    return query.has_http();
  });
  services_.store.ask(std::move(output_.queries), on_answer);
}

void ZoneRunner::relay_log() {
  for (const sim::LogLine& line : output_.log) {
    if (line.kind == sim::LogLine::Kind::fault) services_.recorder.note_fault(status_.name);
    const net::Clock::time_point now = net::Clock::now();
    // The zone spaces its warnings itself, and a chatty script must not hide them.
    if (line.kind != sim::LogLine::Kind::warning && log_pace_.next_allowed() > now) {
      ++lines_skipped_;
      continue;
    }
    log_pace_.count(now);
    services_.log.relay(status_.name, line);
  }
  if (lines_skipped_ > 0) {
    services_.log.warning(fmt::format("{}: scripts wrote {} more lines than the log takes", status_.name,
                                      std::exchange(lines_skipped_, 0)));
  }
}

}  // namespace passerby::runtime
