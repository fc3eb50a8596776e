#include "sim/zone.hpp"

#include <stdexcept>

#include "base/state_hash.hpp"
#include "sim/core/commits/realm_messages.hpp"
#include "sim/core/core.hpp"
#include "sim/core/vacant_room.hpp"
#include "sim/features.hpp"

namespace passerby::sim {
namespace {

constexpr std::chrono::seconds reload_retry_delay{5};

ObjectReport report(const world::Columns& columns, const world::ObjectHead& object) {
  const world::Row row = object.row;
  return {object.id,
          object.kind,
          std::string(object.name.view()),
          columns.position[row],
          columns.velocity[row],
          columns.hp[row]};
}

/// A public copy in which items still lay goes on after a restart, until they are gone, even if the map
/// now has fewer copies.
std::optional<records::Furnish> unfinished_copy(const Content& content, const std::string& room,
                                                const records::Recovery& stored) {
  for (const records::Entry& entry : stored.entries()) {
    const std::string& name = entry.pile().place().zone();
    if (!entry.has_pile() || !content.maps.contains(name) || !room.starts_with('#' + name + '#')) continue;
    return records::furnishing_of_copy(name,
                                       static_cast<std::uint32_t>(std::stoul(room.substr(name.size() + 2))));
  }
  return std::nullopt;
}

/// The order of a tick. Gives whether a commit could be cut, so that nothing is left to store.
bool run_phases(Core& core, const TickInput& input, Stopwatch* stopwatch) {
  const Phases& features = core.hooks.phases;
  const auto lap = [stopwatch](Phase phase) {
    if (stopwatch != nullptr) stopwatch->lap(phase);
  };
  core.overflow.begin_tick();
  core.scheduler.begin_tick();
  core.signals.begin_tick();
  core.timers.expire();
  core.requests.expire(core.zone.now);
  features.timers.raise();
  features.clock.raise(input);
  lap(Phase::timers);
  features.routes.raise();
  lap(Phase::movement);

  core.apply(input);
  features.upkeep.raise();
  lap(Phase::input);

  // Blows that the last tick had no time for go first, so that a zone that is behind still fights.
  features.before_scripts.raise();
  core.scheduler.run_ready();
  features.after_scripts.raise();
  lap(Phase::scripts);

  features.terrain.raise();
  features.movement.raise();
  core.nearby.forget();
  lap(Phase::movement);
  features.projectiles.raise();
  lap(Phase::projectiles);
  features.senses.raise();
  features.crossings.raise();
  features.conversations.raise();
  lap(Phase::senses);
  // Again, so that an NPC who has arrived walks on without a pause.
  core.scheduler.run_ready();
  core.inquiries.review();
  lap(Phase::scripts);

  core.travel.release_lingerers();
  core.travel.raise_departures(input);
  features.review.raise();
  for (Player* player : core.travel.leaving()) core.overflow.flush(*player);
  core.travel.see_off();
  features.removals.raise();
  const bool saves = core.committer.is_idle() || input.closing();
  if (saves) {
    features.committing.raise();
    core.saves.cut(input.closing());
    core.store.release(core.zone.output.queries);
  }
  core.committer.resend(core.zone.now, core.zone.output.envelopes);
  lap(Phase::commit);

  features.publishing.raise();
  core.interest.publish();
  core.population.end_tick();
  lap(Phase::interest);
  return saves;
}

}  // namespace

Zone::Zone(ContentRef content, std::string name, memory::Pool& pool, Seed seed,
           const records::Recovery& stored)
    : content_(std::move(content)),
      name_(std::move(name)),
      pool_(pool),
      seed_(seed),
      now_{stored.tick()},
      committer_(std::make_unique<Committer>(records::address::zone(name_), stored, content_->rules.rate)) {
  announce_opening(*committer_);
  // Without its map, it still hands back whoever it had and whatever is sent to it, as a vacant room does.
  records::Furnish original;
  original.set_map(name_);
  const std::optional<records::Furnish> copy =
      content_->maps.contains(name_) ? original : unfinished_copy(*content_, name_, stored);
  if (copy) build(*copy, stored);
}

Zone::Zone(ContentRef content, memory::Pool& pool, std::string_view checkpoint)
    : content_(std::move(content)), pool_(pool), seed_{} {
  Archive archive(*content_, checkpoint);
  archive(name_, seed_, now_);
  committer_ =
      std::make_unique<Committer>(records::address::zone(name_), records::Recovery(), content_->rules.rate);
  archive(*committer_);
  if (const auto copy = archive.pass(std::optional<records::Furnish>())) {
    if (!content_->maps.contains(copy->map())) Archive::damaged();
    core_ = std::make_unique<Core>(all_features(), content_, name_, *copy, pool_, seed_, now_, *committer_);
  }
  if (core_) archive(*core_);
  std::ignore = std::move(archive).finish();
}

Zone::~Zone() = default;

std::optional<std::string> Zone::checkpoint() const try {
  // In both cases it has something of a game that is not the present one.
  if (core_ && (next_content_ || core_->zone.is_closed())) return std::nullopt;
  Archive archive(*content_);
  archive(name_, seed_, now_, *committer_, core_ ? std::optional(core_->zone.furnishing) : std::nullopt);
  if (core_) archive(*core_);
  return std::move(archive).finish();
} catch (const Archive::NotNow&) {
  return std::nullopt;
}

void Zone::build(const records::Furnish& copy, const records::Recovery& stored) try {
  committer_->keep_entries_for(copy.home().owner());
  auto core = std::make_unique<Core>(all_features(), content_, name_, copy, pool_, seed_, now_, *committer_);
  if (core->zone.id.is_instance()) core->zone.random = Random(Seed{scramble(raw(seed_) ^ copy.instance())});
  core->scheduler.machine().set_tracer(tracer_);
  core->hooks.starting.raise(stored);
  core_ = std::move(core);
} catch (const std::length_error&) {
  throw std::runtime_error("zone_memory_mb is too small for max_players and the prewarm settings");
}

bool Zone::wait_for_a_map(const TickInput& input, TickOutput& output) {
  next_content_.reset();
  while (const records::Furnish* copy = tend_vacant_room(*committer_, now_, input, output)) {
    // Without the map, which a reload has just deleted, whoever comes is turned back.
    if (!content_->maps.contains(copy->map())) {
      if (copy->copy() != 0) report_vacated(*committer_, committer_->last_read_from(records::address::realm));
      continue;
    }
    records::Recovery start;
    *start.mutable_world() = copy->world();
    *start.mutable_entries() = copy->home().entries();
    build(*copy, start);
    return true;
  }
  return false;
}

void Zone::set_tracer(script::Tracer* tracer) {
  tracer_ = tracer;
  if (core_) core_->scheduler.machine().set_tracer(tracer);
}

void Zone::step(const TickInput& input, TickOutput& output) {
  now_.number += 1 + std::int64_t{input.slept()};
  if (is_vacant() && !wait_for_a_map(input, output)) return;
  Core& core = *core_;
  core.zone.now = now_;
  core.nearby.forget();
  // What was missed in a sleep is caught up with under the content that it was missed under.
  if (next_content_ && core.zone.now >= next_reload_ && input.slept() == 0) {
    next_reload_ = core.zone.after(reload_retry_delay);
    if (core.reload(next_content_)) next_content_.reset();
  }
  const bool was_deserted = core.population.player_count() == 0;
  const bool has_saved = run_phases(core, input, stopwatch_);
  core.nearby.forget();
  if (!next_content_ && !core.travel.order_to_vacate()) core.zone.output.may_sleep = core.sleep.plan(input);
  if (core.zone.output.may_sleep.count > 0) core.hooks.falling_asleep.raise();
  std::swap(output, core.zone.output);
  core.zone.output.clear();

  if (!core.zone.is_in_a_room() || !was_deserted || !has_saved || core.population.player_count() > 0) return;
  const std::optional<std::uint64_t> order = core.travel.order_to_vacate();
  bool ends = order.has_value();
  core.hooks.ending.raise(ends);
  if (!ends) return;
  report_vacated(*committer_, order.value_or(committer_->last_read_from(records::address::realm)));
  output.may_sleep = {};
  core_.reset();
}

std::string_view Zone::map_name() const {
  return is_vacant() ? std::string_view() : core_->zone.id.map;
}

Census Zone::census() const {
  if (is_vacant()) return {now_};
  const Population& population = core_->population;
  Census census{.tick = core_->zone.now,
                .players = population.player_count(),
                .npcs = population.npc_count(),
                .items = population.item_count(),
                .fibers = core_->scheduler.fiber_count(),
                .timers = core_->timers.count(),
                .pages = core_->zone.arena.pages_in_use()};
  core_->hooks.counting.raise(census);
  return census;
}

std::vector<ObjectReport> Zone::objects() const {
  if (is_vacant()) return {};
  const world::Columns& columns = core_->population.columns();
  std::vector<ObjectReport> all;
  all.reserve(columns.size());
  for (const world::ObjectHead* object : columns.object) all.push_back(report(columns, *object));
  return all;
}

std::optional<ObjectReport> Zone::inspect(ObjectId id) const {
  const world::ObjectHead* object = is_vacant() ? nullptr : core_->population.find(id);
  if (object == nullptr) return std::nullopt;
  return report(core_->population.columns(), *object);
}

std::uint64_t Zone::state_hash() const {
  StateHash hash;
  hash_state(hash, std::tie(now_, committer_, core_));
  return hash.value();
}

}  // namespace passerby::sim
