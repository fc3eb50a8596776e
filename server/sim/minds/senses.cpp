#include "sim/minds/senses.hpp"

#include <algorithm>

#include "sim/scripting/features.hpp"

namespace passerby::sim {
namespace {

constexpr std::chrono::milliseconds look_interval{200};

}  // namespace

void Senses::look_around() {
  const auto& handled = zone_.content().handled_events;
  if (zone_.now < next_look_ || !(handled.contains("see") || handled.contains("lose_sight"))) return;
  next_look_ = zone_.after(look_interval);
  const bool walls_changed = std::exchange(ground_, zone_.ground.version()) != ground_;

  world::Columns& columns = population_.columns();
  bool has_stirred = false;
  bool has_everyone = false;
  for (world::Row row = 0; row < columns.size(); ++row) {
    if ((columns.sight[row] == 0 && !columns.marks[row].has_company) || columns.marks[row].retired) continue;
    if (!std::exchange(has_stirred, true)) fill(stirred_, true);
    if (!walls_changed && !has_cause_to_look(row)) continue;
    if (!std::exchange(has_everyone, true)) fill(everyone_, false);
    ++looks_;
    auto& watcher = static_cast<Npc&>(*columns.object[row]);
    review_company(watcher);
    find_newcomers(watcher);
    columns.marks[row].has_company = !watcher.mind.in_sight.empty();
  }
  for (world::Marks& marks : columns.marks) marks.stirred = false;
}

void Senses::on_reload() {
  stirred_ = everyone_ = Grid(zone_.terrain().area());
}

void Senses::fill(Grid& grid, bool only_stirred) {
  const world::Columns& columns = population_.columns();
  grid.fill([&](const auto& add) {
    for (world::Row row = 0; row < columns.size(); ++row) {
      if (columns.marks[row].is_in_play() && (!only_stirred || columns.marks[row].stirred))
        add(columns.position[row], Figure{columns.position[row], row,
                                          static_cast<const Character*>(columns.object[row])->standing.side});
    }
  });
}

bool Senses::has_cause_to_look(world::Row row) const {
  const world::Columns& columns = population_.columns();
  bool has_cause = columns.marks[row].stirred;
  if (has_cause) return true;
  stirred_.visit_around(columns.position[row], columns.sight[row], [&](const Figure& figure) {
    has_cause |= within(columns.position[row], figure.position, columns.sight[row]);
  });
  if (has_cause || !columns.marks[row].has_company) return has_cause;
  return std::ranges::any_of(static_cast<const Npc&>(*columns.object[row]).mind.in_sight,
                             [&](const Sighted& sighted) {
                               const world::ObjectHead* other = population_.find(sighted.who);
                               return other == nullptr || columns.marks[other->row].stirred;
                             });
}

bool Senses::notices(const Npc& watcher, const Character& other) const {
  const Vec here = population_.position_of(watcher);
  const Vec there = population_.position_of(other);
  const Millitiles sight = population_.columns().sight[watcher.row];
  return sight > 0 && population_.marks_of(other).is_in_play() && within(here, there, sight) &&
         (other.kind == world::Kind::player || !Sides::share_a_team(watcher, other)) &&
         zone_.terrain().has_sight(here, there);
}

void Senses::review_company(Npc& watcher) {
  watcher.mind.in_sight.keep_if([&](Sighted& sighted) {
    const Character* other = population_.character(sighted.who);
    if (other == nullptr || !notices(watcher, *other)) {
      raise(watcher, "lose_sight", sighted.who);
      return false;
    }
    // Or it would stand and watch while someone strolls out of a safe area.
    if (!std::exchange(sighted.is_enemy, sides_.is_enemy(watcher, *other)) && sighted.is_enemy)
      raise(watcher, "see", sighted.who);
    return true;
  });
}

void Senses::find_newcomers(Npc& watcher) {
  auto& in_sight = watcher.mind.in_sight;
  if (in_sight.full() && std::ranges::all_of(in_sight, &Sighted::is_enemy)) return;
  const world::Columns& columns = population_.columns();
  const Vec here = columns.position[watcher.row];
  const Millitiles sight = columns.sight[watcher.row];
  newcomers_.clear();
  everyone_.visit_around(here, sight, [&](const Figure& figure) {
    if (figure.side != watcher.standing.side && within(here, figure.position, sight)) {
      const auto& other = static_cast<const Character&>(*columns.object[figure.row]);
      const bool has_place = !in_sight.full() || sides_.is_enemy(watcher, other);
      if (has_place && std::ranges::count(in_sight, other.id, &Sighted::who) == 0 && notices(watcher, other))
        newcomers_.emplace_back(squared_distance(here, figure.position), figure.row);
    }
  });
  std::ranges::sort(newcomers_);
  for (const auto& [squared, row] : newcomers_) {
    const auto& other = static_cast<const Character&>(*columns.object[row]);
    const bool is_enemy = sides_.is_enemy(watcher, other);
    if (in_sight.full() && !(is_enemy && make_room(watcher))) continue;
    if (in_sight.add(zone_.arena, {other.id, is_enemy})) raise(watcher, "see", other.id);
  }
}

/// A crowd of bystanders must not hide an enemy.
bool Senses::make_room(Npc& watcher) {
  auto& in_sight = watcher.mind.in_sight;
  const Sighted* bystander = std::ranges::find(in_sight, false, &Sighted::is_enemy);
  if (bystander == in_sight.end()) return false;
  const ObjectId forgotten = bystander->who;
  in_sight.keep_if([&](const Sighted& each) { return each.who != forgotten; });
  raise(watcher, "lose_sight", forgotten);
  return true;
}

void Senses::raise(Npc& watcher, std::string_view event, ObjectId who) {
  const script::Value argument(who);
  const bool is_player = as<Player>(population_.find(who)) != nullptr;
  scheduler_.raise(&watcher, {event, is_player ? who : ObjectId::none, {&argument, 1}});
}

void add_sense_events(script::InstructionSet& set) {
  set.add_event({"see", "who", true,
                 "A player, or an NPC of another team, comes within this NPC's `sight` with no wall between. "
                 "Also when one in "
                 "sight becomes its enemy. The player is that one, if it is one."});
  set.add_event({"lose_sight", "who", true, "That one goes out of sight, dies, or is gone."});
}

}  // namespace passerby::sim
