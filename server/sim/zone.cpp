#include "sim/zone.hpp"

#include "base/state_hash.hpp"
#include "sim/commits/realm_messages.hpp"
#include "sim/events/crossings.hpp"
#include "sim/inputs.hpp"
#include "sim/instances/vacant_room.hpp"
#include "sim/movement/obstacles.hpp"
#include "sim/reload/reload.hpp"
#include "sim/stats/stat_messages.hpp"
#include "sim/systems.hpp"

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

/// Blows that the last tick had no time for go first, so that a zone that is behind still fights.
void run_scripts(Systems& systems) {
  systems.projectiles.run_impacts();
  systems.skills.carry_out_orders();
  systems.scheduler.run_ready();
  systems.skills.carry_out_orders();
}

/// Scripts have their last word with those who are leaving, which may send others after them.
void raise_departures(Systems& systems, const TickInput& input) {
  const std::vector<Player*>& departing = systems.travel.leaving();
  for (std::size_t done = 0; done < departing.size();) systems.presence.on_departure(*departing[done++]);
  for (Player* player : departing) Dialogue::silence(*player);
  if (!input.closing()) return;
  systems.population.for_each_player([&](world::Row row) {
    Player& player = systems.population.player_at(row);
    if (player.leaving) return;
    player.logging_out = !input.has_leaving_node() || player.lingers_until ||
                         records::epoch_of(raw(player.connection)) == input.leaving_node();
    systems.presence.on_departure(player);
  });
}

/// Whether a commit could be cut, so that nothing is left to store.
bool run_phases(Systems& systems, const TickInput& input, Stopwatch* stopwatch) {
  const auto lap = [stopwatch](Phase phase) {
    if (stopwatch != nullptr) stopwatch->lap(phase);
  };

  systems.overflow.begin_tick();
  systems.scheduler.begin_tick();
  systems.signals.begin_tick();
  systems.timers.expire();
  systems.cooldowns.expire();
  systems.statuses.expire();
  systems.visits.expire(systems.zone.now);
  systems.stats.regenerate();
  systems.spawn_areas.replace_due();
  systems.calendar.begin_tick(input);
  lap(Phase::timers);

  systems.movement.begin_tick();
  lap(Phase::movement);

  apply_input(systems, input);
  systems.items.expire();
  systems.post.show_due();
  systems.assaults.press_on();
  lap(Phase::input);

  run_scripts(systems);
  lap(Phase::scripts);

  adapt_to_terrain(systems);
  systems.movement.advance();
  systems.nearby.forget();
  lap(Phase::movement);

  systems.projectiles.advance();
  systems.projectiles.run_impacts();
  systems.barrages.fire_due();
  lap(Phase::projectiles);

  systems.senses.look_around();
  cross_areas_and_portals(systems);
  systems.dialogue.abandon_strays();
  systems.dialogue.resume_held_talks();
  lap(Phase::senses);

  // Again, so that an NPC who has arrived walks on without a pause.
  systems.scheduler.run_ready();
  lap(Phase::scripts);

  systems.travel.release_lingerers();
  raise_departures(systems, input);
  systems.dialogue.close_finished();
  systems.trades.review();

  for (Player* player : systems.travel.leaving()) systems.overflow.flush(*player);
  systems.travel.see_off();
  systems.items.write_off_removed();
  systems.spawn_areas.count_losses();
  const bool saves = systems.committer.is_idle() || input.closing();
  if (saves) {
    systems.variables.send_world_changes();
    systems.commits.cut(input.closing());
  }
  systems.committer.resend(systems.zone.now, systems.zone.output.envelopes);
  lap(Phase::commit);

  send_sheets(systems);
  systems.quests.send_logs();
  systems.projectiles.publish();
  systems.interest.publish();
  systems.population.end_tick();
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
  if (!content_->maps.contains(name_)) return;
  records::Furnish original;
  original.set_map(name_);
  build(original, stored);
}

Zone::~Zone() = default;

void Zone::build(const records::Furnish& copy, const records::Recovery& stored) try {
  std::unique_ptr<Systems> systems(new Systems{{content_, name_, copy, pool_, seed_, now_}, *committer_});
  if (systems->zone.is_instance())
    systems->zone.random = Random(Seed{scramble(raw(seed_) ^ copy.instance())});
  systems->scheduler.machine().set_tracer(tracer_);
  systems->variables.recover(stored);
  systems->calendar.recover(stored);
  systems->placements.place_all();
  systems->spawn_areas.populate();
  systems->items.recover(stored);
  systems_ = std::move(systems);
} catch (const std::length_error&) {
  throw std::runtime_error("zone_memory_mb is too small for max_players and the prewarm settings");
}

bool Zone::wait_for_a_map(const TickInput& input, TickOutput& output) {
  next_content_.reset();
  while (const records::Furnish* copy = tend_vacant_room(*committer_, now_, input, output)) {
    // Without the map, which a reload has just deleted, whoever comes is turned back.
    if (!content_->maps.contains(copy->map())) continue;
    records::Recovery start;
    *start.mutable_world() = copy->world();
    build(*copy, start);
    return true;
  }
  return false;
}

void Zone::set_tracer(script::Tracer* tracer) {
  tracer_ = tracer;
  if (systems_) systems_->scheduler.machine().set_tracer(tracer);
}

void Zone::step(const TickInput& input, TickOutput& output) {
  ++now_.number;
  if (is_vacant() && !wait_for_a_map(input, output)) return;
  Systems& systems = *systems_;
  systems.zone.now = now_;
  systems.nearby.forget();
  if (next_content_ && systems.zone.now >= next_reload_) {
    next_reload_ = systems.zone.after(reload_retry_delay);
    if (apply_reload(systems, next_content_)) next_content_.reset();
  }
  const bool was_deserted = systems.population.player_count() == 0;
  const bool has_saved = run_phases(systems, input, stopwatch_);
  std::swap(output, systems.zone.output);
  systems.zone.output.clear();

  if (const std::optional<std::uint64_t> order = systems.visits.order_to_vacate();
      order && was_deserted && has_saved && systems.population.player_count() == 0) {
    report_vacated(*committer_, *order);
    systems_.reset();
  }
}

std::string_view Zone::map_name() const {
  return is_vacant() ? std::string_view() : systems_->zone.name;
}

Census Zone::census() const {
  if (is_vacant()) return {now_};
  const Population& population = systems_->population;
  return {.tick = systems_->zone.now,
          .players = population.player_count(),
          .npcs = population.npc_count(),
          .items = population.item_count(),
          .fibers = systems_->scheduler.fiber_count(),
          .timers = systems_->timers.count(),
          .projectiles = systems_->projectiles.count(),
          .pages = systems_->zone.arena.pages_in_use(),
          .path_nodes = systems_->movement.nodes_searched(),
          .looks = systems_->senses.looks()};
}

std::vector<ObjectReport> Zone::objects() const {
  if (is_vacant()) return {};
  const world::Columns& columns = systems_->population.columns();
  std::vector<ObjectReport> all;
  all.reserve(columns.size());
  for (const world::ObjectHead* object : columns.object) all.push_back(report(columns, *object));
  return all;
}

std::optional<ObjectReport> Zone::inspect(ObjectId id) const {
  const world::ObjectHead* object = is_vacant() ? nullptr : systems_->population.find(id);
  if (object == nullptr) return std::nullopt;
  return report(systems_->population.columns(), *object);
}

std::uint64_t Zone::state_hash() const {
  StateHash hash;
  hash.add(now_);
  committer_->add_to(hash);
  if (is_vacant()) return hash.value();
  const Systems& all = *systems_;
  hash.add(all.zone.random.state());
  const auto add = [&hash](const auto&... parts) { (parts.add_to(hash), ...); };
  add(all.zone.ground, all.population, all.overflow, all.transit, all.scheduler, all.signals, all.calendar,
      all.movement, all.spawn_areas, all.placements, all.dispatcher, all.commits, all.dialogue, all.post,
      all.items, all.trades, all.variables, all.visits, all.senses, all.skills, all.backlog, all.projectiles);
  return hash.value();
}

}  // namespace passerby::sim
