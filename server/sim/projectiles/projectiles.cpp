#include "sim/projectiles/projectiles.hpp"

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

Angle angle_of_shot(const Pattern& pattern, std::int32_t index) {
  if (pattern.count == 1) return {};
  const std::int64_t arc = pattern.arc.millidegrees;
  // In a ring, the last must not fall on the first.
  if (arc >= Angle::full_turn) return {static_cast<std::int32_t>(arc * index / pattern.count)};
  return {static_cast<std::int32_t>(arc * index / (pattern.count - 1) - arc / 2)};
}

}  // namespace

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
    shots_.push_back(
        {origin, scaled(direction_of(middle + angle_of_shot(pattern, index)), stride), ++last_id_});

  const bool is_single = pattern.count == 1;
  volleys_.push_back({.kind = kind,
                      .owner = owner.id,
                      .origin = origin,
                      .radius = definition.radius,
                      .centre = is_single ? origin + part_of(shots_.back().velocity, ticks, 2) : origin,
                      .spread = is_single ? definition.range / 2 : definition.range,
                      .shots = static_cast<std::uint32_t>(pattern.count),
                      .flight = {ticks},
                      .reports_misses = casting_.guest_entry(definition.guest, "miss").has_value(),
                      .is_parting = owner.retired});
  if (Npc* body = owner.retired ? as<Npc>(&owner) : nullptr)
    body->readable_until = std::max(body->readable_until, zone_.now + Ticks{ticks + 2});
  return true;
}

void Projectiles::take_back_last_volley() {
  shots_.resize(shots_.size() - volleys_.back().shots);
  last_id_ -= volleys_.back().shots;
  volleys_.pop_back();
}

void Projectiles::advance() {
  if (volleys_.empty()) return;
  targets_.gather();
  wire::Landing& landing = *landing_.mutable_landing();
  auto next = shots_.begin();
  auto kept = shots_.begin();
  for (Volley& volley : volleys_) {
    const Character* owner = owner_of(volley.owner, volley.is_parting);
    const auto first_kept = kept;
    for (const auto end = next + volley.shots; next != end; ++next) {
      if (volley.launched && owner == nullptr) {
        landing.add_expired(next->id);
      } else if (!volley.launched || fly(*next, volley, *owner)) {
        *kept++ = *next;
      }
    }
    if (std::exchange(volley.shots, kept - first_kept) == volley.shots) continue;
    landing.set_tick(zone_.tick_on_wire());
    audience_.send_within(volley.centre, audience_radius(volley), landing_);
    landing.Clear();
  }
  shots_.erase(kept, shots_.end());
  std::erase_if(volleys_, [](const Volley& volley) { return volley.shots == 0; });
}

bool Projectiles::fly(Shot& shot, const Volley& volley, const Character& owner) {
  const Vec from = shot.position;
  shot.position += shot.velocity;
  const std::optional<Vec> wall = zone_.terrain().wall_between(from, shot.position);
  const std::int64_t until =
      wall ? Targets::whole * distance(from, *wall) / std::max(distance(from, shot.position), 1)
           : Targets::whole;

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
    impacts_.push_back({volley.kind, volley.owner, ObjectId::none, shot.position, volley.is_parting});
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
      (!is_miss && (target == nullptr || !sides_.is_enemy(*owner, *target))))
    return;
  const Tile tile = tile_of(impact.point);
  const std::array arguments{Value(impact.target), Value(std::int64_t{tile.x}), Value(std::int64_t{tile.y})};
  const Cue cue{is_miss ? "miss" : "impact", ObjectId::none, std::span(arguments).subspan(is_miss ? 1 : 0)};
  Task* task = casting_.create_guest(*owner, definition->guest, cue);
  if (task == nullptr) return;
  task->is_last_words = impact.is_parting;
  scheduler_.run(*task);
}

void Projectiles::publish() {
  if (volleys_.empty()) return;
  std::size_t catch_ups = 0;
  population_.for_each_player([&](world::Row row) {
    Player& player = population_.player_at(row);
    if (player.wants_projectiles && catch_ups++ < most_catch_ups_per_tick) catch_up(player);
  });

  const Shot* shots = shots_.data() + shots_.size();
  auto first_new = volleys_.end();
  for (; first_new != volleys_.begin() && !std::prev(first_new)->launched; --first_new)
    shots -= std::prev(first_new)->shots;
  for (Volley& volley : std::span(first_new, volleys_.end())) {
    volley.launched = zone_.now;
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
  player.wants_projectiles = false;
  const Vec position = population_.position_of(player);
  const Shot* first = shots_.data();
  for (const Volley& volley : volleys_) {
    // One that was launched since they came is sent twice, which does no harm.
    if (volley.launched && within(volley.centre, position, audience_radius(volley)))
      audience_.send_to(player, describe(volley, {first, volley.shots}));
    first += volley.shots;
  }
}

void Projectiles::add_to(StateHash& hash) const {
  for (const Shot& shot : shots_) hash.add(shot.id, shot.position, shot.velocity);
}

}  // namespace passerby::sim
