#include "sim/features/projectiles/projectiles.hpp"

#include <algorithm>
#include <array>

#include "base/state_hash.hpp"
#include "protocol/snapshot_codec.hpp"

namespace passerby::sim {
namespace {

using script::Value;
using wire::snapshot::to_tiles;
using world::HandleTable;

/// Each takes a pass over the table.
constexpr std::size_t most_catch_ups_per_tick = 16;

// Weights: of telling a volley's audience something; of making, showing and ending a shot; and of its step.
constexpr std::size_t telling_weight = 50;
constexpr std::size_t shot_weight = 32;
constexpr std::size_t step_weight = 8;

Angle angle_of_shot(const Pattern& pattern, std::int32_t index) {
  if (pattern.count == 1) return {};
  const std::int64_t arc = pattern.arc.millidegrees;
  // In a ring, the last must not fall on the first.
  if (arc >= Angle::full_turn) return {static_cast<std::int32_t>(arc * index / pattern.count)};
  return {static_cast<std::int32_t>(arc * index / (pattern.count - 1) - arc / 2)};
}

}  // namespace

void Projectiles::plug_into(Hooks& hooks) {
  hooks.components.add(has_caught_up_);
  hooks.phases.before_scripts.subscribe(this, &Projectiles::run_impacts);
  hooks.phases.projectiles.subscribe(this, &Projectiles::advance);
  hooks.phases.projectiles.subscribe(this, &Projectiles::run_impacts);
  hooks.phases.publishing.subscribe(this, &Projectiles::publish);
  hooks.players.welcomed_again.subscribe([this](Player& player) { has_caught_up_[player] = false; });
  hooks.teleporting.subscribe([this](Character& character) {
    if (auto* player = as<Player>(&character)) has_caught_up_[*player] = false;
  });
  hooks.reload.rebinding.subscribe([this](const Replaced&) { targets_.on_reload(); });
  hooks.planning_sleep.subscribe([this](Tick& due) {
    if (!shots_.empty() || !impacts_.empty()) due = zone_.now;
  });
  hooks.counting.subscribe([this](Census& census) { census.projectiles = count(); });
}

bool Projectiles::fire(Character& owner, const memory::Text& kind, const Pattern& pattern) {
  if (shots_.size() + impacts_.size() + pattern.count > zone_.rules.most_projectiles) {
    zone_.refuse("the zone has all the projectiles that it may (max_projectiles)");
    return false;
  }
  const ProjectileDefinition& definition = *find_in(zone_.content().projectiles, kind.view());
  // Whole ticks cover the range exactly, so the speed is rounded down a little.
  const std::int64_t ticks =
      (std::int64_t{definition.range} * zone_.rules.rate.per_second - 1) / definition.per_second + 1;
  const auto stride = std::max<Millitiles>(static_cast<Millitiles>(definition.range / ticks), 1);

  const Vec origin = population_.position_of(owner);
  Angle middle = pattern.angle;
  if (const world::ObjectHead* target = population_.find(pattern.target))
    middle = middle + angle_of(population_.position_of(*target) - origin);
  for (std::int32_t index = 0; index < pattern.count; ++index)
    shots_.push_back({scaled(direction_of(middle + angle_of_shot(pattern, index)), stride), ++last_id_});

  const bool is_single = pattern.count == 1;
  volleys_.push_back({.kind = kind,
                      .owner = owner.id,
                      .origin = origin,
                      .radius = definition.radius,
                      .stride = stride,
                      .centre = is_single ? origin + part_of(shots_.back().velocity, ticks, 2) : origin,
                      .spread = is_single ? definition.range / 2 : definition.range,
                      .shots = static_cast<std::uint32_t>(pattern.count),
                      .flight = {ticks},
                      .reports_misses = binder_.guest_entry(definition.guest, "miss").has_value(),
                      .is_parting = owner.retired});
  volleys_.back().has_open_ground = is_open_under(volleys_.back(), std::span(shots_).last(pattern.count));
  if (Npc* body = owner.retired ? as<Npc>(&owner) : nullptr)
    body->readable_until = std::max(body->readable_until, zone_.now + Ticks{ticks + 2});
  return true;
}

std::size_t Projectiles::weight_of(const Character& owner, const memory::Text& kind, const Pattern& pattern) {
  const ProjectileDefinition& definition = *find_in(zone_.content().projectiles, kind.view());
  const Vec origin = population_.position_of(owner);
  const std::size_t strangers = targets_.strangers_around(owner, origin, definition.range);
  const std::size_t stride =
      std::min(definition.per_second / zone_.rules.rate.per_second, definition.range) / one_tile;
  // It looks at the ground under it row by row.
  const std::size_t rows = 2 * definition.range / one_tile;
  return 2 * telling_weight + 48 * audience_.work_around(origin) + rows + targets_.take_work() +
         pattern.count * (shot_weight + 2 * stride + strangers / 2);
}

bool Projectiles::is_open_under(const Volley& volley, std::span<const Shot> shots) const {
  Vec low = volley.origin;
  Vec high = volley.origin;
  for (const Shot& shot : shots) {
    const Vec end = volley.position_of(shot, volley.flight);
    low = {std::min(low.x, end.x), std::min(low.y, end.y)};
    high = {std::max(high.x, end.x), std::max(high.y, end.y)};
  }
  return zone_.terrain().is_open_within(low, high);
}

void Projectiles::take_back_last_volley() {
  shots_.resize(shots_.size() - volleys_.back().shots);
  last_id_ -= volleys_.back().shots;
  volleys_.pop_back();
}

void Projectiles::advance() {
  if (ground_ != zone_.ground.version()) {
    ground_ = zone_.ground.version();
    for (Volley& volley : volleys_) volley.has_open_ground = false;
  }
  flight_weight_ = 0;
  if (volleys_.empty()) return;
  const std::size_t delivered_before = audience_.weight_delivered();
  targets_.gather();
  Shot* next = shots_.data();
  Shot* kept = next;
  for (Volley& volley : volleys_) {
    const std::span shots(next, volley.shots);
    next += volley.shots;
    if (!is_uneventful(volley, shots.front())) volley.shots = fly(volley, shots);
    kept = std::copy_n(shots.data(), volley.shots, kept);
  }
  shots_.resize(kept - shots_.data());
  std::erase_if(volleys_, [](const Volley& volley) { return volley.shots == 0; });
  flight_weight_ +=
      targets_.take_work() + volleys_.size() * step_weight + audience_.weight_delivered() - delivered_before;
  owe(flight_weight_);
}

bool Projectiles::is_uneventful(const Volley& volley, const Shot& first) const {
  if (!volley.launched) return true;
  const Ticks age = age_of(volley);
  if (!volley.has_open_ground || age >= volley.flight || owner_of(volley.owner, volley.is_parting) == nullptr)
    return false;
  // A lone shot is looked for where it is, and several in the square that they have spread over.
  const Vec centre = volley.shots == 1 ? volley.position_of(first, age) : volley.origin;
  return !targets_.may_have_any(
      centre, volley.radius + volley.stride * static_cast<Millitiles>(volley.shots == 1 ? 1 : age.count));
}

std::uint32_t Projectiles::fly(const Volley& volley, std::span<Shot> shots) {
  wire::Landing& landing = *landing_.mutable_landing();
  const Character* owner = owner_of(volley.owner, volley.is_parting);
  flight_weight_ += shots.size() * (step_weight + volley.stride / one_tile);
  std::uint32_t kept = 0;
  for (const Shot& shot : shots) {
    if (owner == nullptr) {
      landing.add_expired(shot.id);
    } else if (fly(shot, volley, *owner)) {
      shots[kept++] = shot;
    }
  }
  if (kept < shots.size()) {
    flight_weight_ += telling_weight;
    landing.set_tick(zone_.tick_on_wire());
    audience_.send_within(volley.centre, audience_radius(volley), landing_);
    landing.Clear();
  }
  return kept;
}

bool Projectiles::fly(const Shot& shot, const Volley& volley, const Character& owner) {
  const Vec to = volley.position_of(shot, age_of(volley));
  const Vec from = to - shot.velocity;
  const std::optional<Vec> wall =
      volley.has_open_ground ? std::nullopt : zone_.terrain().wall_between(from, to);
  const std::int64_t until =
      wall ? Targets::whole * distance(from, *wall) / std::max(distance(from, to), 1) : Targets::whole;
  if (const std::optional<Targets::Contact> hit =
          targets_.first_hit(owner, from, shot.velocity, volley.radius, until)) {
    note_impact(shot, volley, hit->target, from + part_of(shot.velocity, hit->when, Targets::whole));
  } else if (wall) {
    // Just short of it, so that a script is told of a tile that is open.
    note_impact(shot, volley, nullptr,
                *wall - Vec{std::clamp(wall->x - from.x, -2, 2), std::clamp(wall->y - from.y, -2, 2)});
  } else if (zone_.now >= *volley.launched + volley.flight) {
    note_expiry(shot, volley);
  } else {
    return true;
  }
  return false;
}

void Projectiles::note_impact(const Shot& shot, const Volley& volley, const Character* target, Vec point) {
  const ObjectId hit = target == nullptr ? ObjectId::none : target->id;
  wire::Impact& impact = *landing_.mutable_landing()->add_impacts();
  impact.set_id(shot.id);
  impact.set_x(static_cast<float>(to_tiles(point.x)));
  impact.set_y(static_cast<float>(to_tiles(point.y)));
  impact.set_target(HandleTable::short_id(hit));
  if (target != nullptr || volley.reports_misses)
    impacts_.push_back({volley.kind, volley.owner, hit, point, volley.is_parting});
}

void Projectiles::note_expiry(const Shot& shot, const Volley& volley) {
  landing_.mutable_landing()->add_expired(shot.id);
  if (volley.reports_misses)
    impacts_.push_back({volley.kind, volley.owner, ObjectId::none, volley.position_of(shot, age_of(volley)),
                        volley.is_parting});
}

void Projectiles::run_impacts() {
  auto next = impacts_.begin();
  for (; next != impacts_.end() && scheduler_.has_budget(); ++next) run_script(*next);
  impacts_.erase(impacts_.begin(), next);
}

void Projectiles::run_script(const Impact& impact) {
  Character* owner = owner_of(impact.owner, impact.is_parting);
  const Character* target = population_.character(impact.target);
  const ProjectileDefinition* definition = find_in(zone_.content().projectiles, impact.kind.view());
  const bool is_miss = impact.target == ObjectId::none;
  // An earlier one may have killed either.
  if (owner == nullptr || definition == nullptr ||
      (!is_miss && (target == nullptr || !teams_.is_enemy(*owner, *target))))
    return;
  const Tile tile = zone_.tile_of(impact.point);
  const std::array arguments{Value(impact.target), Value(std::int64_t{tile.x}), Value(std::int64_t{tile.y})};
  const Cue cue{is_miss ? "miss" : "impact", ObjectId::none, std::span(arguments).subspan(is_miss ? 1 : 0)};
  Task* task = binder_.create_guest(*owner, definition->guest, cue);
  if (task == nullptr) return;
  task->is_last_words = impact.is_parting;
  scheduler_.run(*task);
}

void Projectiles::publish() {
  if (volleys_.empty()) return;
  std::size_t catch_ups = 0;
  population_.for_each_player([&](world::Row row) {
    Player& player = population_.player_at(row);
    if (!has_caught_up_[player] && catch_ups++ < most_catch_ups_per_tick) catch_up(player);
  });

  const Shot* shots = shots_.data() + shots_.size();
  auto first_new = volleys_.end();
  for (; first_new != volleys_.begin() && !std::prev(first_new)->launched; --first_new)
    shots -= std::prev(first_new)->shots;
  for (Volley& volley : std::span(first_new, volleys_.end())) {
    volley.launched = zone_.now;
    if (audience_.may_have_any(volley.centre, audience_radius(volley)))
      audience_.send_within(volley.centre, audience_radius(volley), describe(volley, {shots, volley.shots}));
    shots += volley.shots;
  }
}

const wire::ServerMessage& Projectiles::describe(const Volley& volley, std::span<const Shot> shots) {
  const std::int64_t rate = zone_.rules.rate.per_second;
  wire::Launch& launch = *launch_.mutable_launch();
  launch.Clear();
  launch.set_tick(static_cast<std::uint32_t>(volley.launched->number));
  launch.mutable_kind()->assign(volley.kind.view());
  launch.set_owner(HandleTable::short_id(volley.owner));
  launch.set_x(to_tiles(volley.origin.x));
  launch.set_y(to_tiles(volley.origin.y));
  launch.set_until(static_cast<std::uint32_t>((*volley.launched + volley.flight).number));
  for (const Shot& shot : shots) {
    wire::Shot& described = *launch.add_shots();
    described.set_id(shot.id);
    described.set_vx(static_cast<float>(to_tiles(shot.velocity.x * rate)));
    described.set_vy(static_cast<float>(to_tiles(shot.velocity.y * rate)));
  }
  return launch_;
}

void Projectiles::catch_up(Player& player) {
  has_caught_up_[player] = true;
  const Vec position = population_.position_of(player);
  const Shot* first = shots_.data();
  for (const Volley& volley : volleys_) {
    // One that was launched since they came is sent twice, which does no harm.
    if (volley.launched && within(volley.centre, position, audience_radius(volley)))
      audience_.send_to(player, describe(volley, {first, volley.shots}));
    first += volley.shots;
  }
}

}  // namespace passerby::sim
