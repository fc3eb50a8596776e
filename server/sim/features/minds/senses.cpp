#include "sim/features/minds/senses.hpp"

#include <algorithm>
#include <tuple>

#include "sim/core/blueprint.hpp"

namespace passerby::sim {
namespace {

constexpr std::chrono::milliseconds look_interval{200};
/// A crowd that is in haste for the whole of a long round is seen only where it ends up.
constexpr std::size_t most_glimpses = 1 << 16;
/// In script instructions: for an NPC's look, and for each character that it gives a thought.
constexpr std::int64_t look_weight = 16;
constexpr std::int64_t thought_weight = 4;

}  // namespace

void Senses::plug_into(Hooks& hooks) {
  hooks.components.add(in_sight_);
  hooks.phases.senses.subscribe(this, &Senses::look_around);
  hooks.reload.rebinding.subscribe(
      [this](const Replaced&) { stirred_ = everyone_ = Grid(zone_.terrain().extent()); });
  hooks.counting.subscribe([this](Census& census) { census.looks = looks_; });
  stats_.settled.subscribe(this, &Senses::set_sight);
}

void Senses::set_sight(Character& character) {
  if (character.kind != world::Kind::npc) return;
  const bool looks = Scheduler::handler_of(&character, "see") != nullptr ||
                     Scheduler::handler_of(&character, "lose_sight") != nullptr;
  const Millitiles sight =
      looks ? static_cast<Millitiles>(stats_.value(character, world::StatId::sight)) * one_tile : 0;
  world::Columns& columns = population_.columns();
  if (std::exchange(columns.sight[character.row], sight) != sight)
    columns.marks[character.row].stirred = true;
}

void Senses::look_around() {
  const bool is_due = !is_in_round_ && zone_.now >= next_round_;
  if (!is_due && !is_in_round_ && population_.columns().hasty.empty()) return;
  const auto& handled = zone_.content().handled_events;
  if (!handled.contains("see") && !handled.contains("lose_sight")) return;
  note_glimpses();
  if (is_due) begin_round();
  if (is_in_round_) go_on_with_round();
}

void Senses::note_glimpses() {
  for (const ObjectId id : population_.columns().hasty) {
    const world::ObjectHead* runner = population_.find(id);
    if (runner == nullptr || next_glimpses_.size() >= most_glimpses) continue;
    population_.columns().for_each_leg(runner->row, [&](Vec from, Vec to) {
      const std::int32_t parts = distance(from, to) / one_tile + 1;
      for (std::int32_t part = 1; part <= parts; ++part)
        next_glimpses_.push_back({id, {from + part_of(to - from, part, parts), zone_.tick_on_wire()}});
    });
  }
}

void Senses::begin_round() {
  is_in_round_ = true;
  next_round_ = zone_.after(look_interval);
  walls_changed_ = std::exchange(ground_, zone_.ground.version()) != ground_;
  glimpses_.swap(next_glimpses_);
  next_glimpses_.clear();
  std::ranges::sort(glimpses_, {}, [](const Glimpse& each) {
    return std::tuple(each.who, each.spot.moment, each.spot.position.x, each.spot.position.y);
  });
  world::Columns& columns = population_.columns();
  for (world::Row row = 0; row < columns.size(); ++row) {
    world::Marks marks = columns.marks[row];
    marks.had_stirred = marks.stirred;
    marks.stirred = false;
    marks.owes_look = columns.sight[row] != 0 || marks.has_company;
    columns.marks[row] = marks;
  }
}

void Senses::go_on_with_round() {
  world::Columns& columns = population_.columns();
  bool has_stirred = false;
  bool has_everyone = false;
  work_ = 0;
  for (world::Row row = 0; row < columns.size(); ++row) {
    if (!columns.marks[row].owes_look || columns.marks[row].retired) continue;
    if (work_ > zone_.rules.instructions_per_tick / 2) return;
    columns.marks[row].owes_look = false;
    if (!std::exchange(has_stirred, true)) fill(stirred_, true);
    if (!walls_changed_ && !has_cause_to_look(row)) continue;
    if (!std::exchange(has_everyone, true)) fill(everyone_, false);
    ++looks_;
    auto& watcher = static_cast<Npc&>(*columns.object[row]);
    review_company(watcher);
    find_newcomers(watcher);
    columns.marks[row].has_company = !in_sight_[watcher].empty();
  }
  is_in_round_ = false;
}

Senses::Spot Senses::spot_of(world::Row row) const {
  const world::Columns& columns = population_.columns();
  return {columns.position[row], columns.marks[row].hasty ? zone_.tick_on_wire() : 0};
}

void Senses::fill(Grid& grid, bool only_stirred) {
  const world::Columns& columns = population_.columns();
  grid.fill([&](const auto& add) {
    const auto add_figure = [&](world::Row row, Spot spot) {
      add(spot.position,
          Figure{spot, row, teams_.side_of(static_cast<const Character&>(*columns.object[row]))});
    };
    for (world::Row row = 0; row < columns.size(); ++row) {
      if (columns.marks[row].is_in_play() && (!only_stirred || columns.marks[row].had_stirred))
        add_figure(row, spot_of(row));
    }
    for (const Glimpse& glimpse : glimpses_) {
      const world::ObjectHead* runner = population_.find(glimpse.who);
      if (runner != nullptr && columns.marks[runner->row].is_in_play()) add_figure(runner->row, glimpse.spot);
    }
  });
}

bool Senses::has_cause_to_look(world::Row row) {
  const world::Columns& columns = population_.columns();
  bool has_cause = columns.marks[row].had_stirred || columns.marks[row].hasty;
  if (has_cause) return true;
  stirred_.visit_stretches(
      columns.position[row], columns.sight[row], [&](std::uint32_t next, std::uint32_t end) {
        for (; next < end && !has_cause; ++next, ++work_)
          has_cause =
              within(columns.position[row], stirred_.entries()[next].spot.position, columns.sight[row]);
      });
  if (has_cause || !columns.marks[row].has_company) return has_cause;
  return std::ranges::any_of(in_sight_[static_cast<const Npc&>(*columns.object[row])],
                             [&](const Sighted& sighted) {
                               const world::ObjectHead* other = population_.find(sighted.who);
                               return other == nullptr || columns.marks[other->row].had_stirred;
                             });
}

bool Senses::notices(const Npc& watcher, Vec here, const Character& other, Vec there) {
  work_ += thought_weight + (std::abs(there.x - here.x) + std::abs(there.y - here.y)) / one_tile;
  const Millitiles sight = population_.columns().sight[watcher.row];
  return sight > 0 && population_.marks_of(other).is_in_play() &&
         (other.kind == world::Kind::player || !teams_.share_a_team(watcher, other)) &&
         zone_.terrain().reaches(here, there, sight);
}

void Senses::review_company(Npc& watcher) {
  just_lost_.clear();
  in_sight_[watcher].keep_if([&](Sighted& sighted) {
    const Character* other = population_.character(sighted.who);
    if (other == nullptr ||
        !notices(watcher, population_.position_of(watcher), *other, population_.position_of(*other))) {
      just_lost_.push_back(sighted.who);
      raise(watcher, "lose_sight", sighted.who);
      return false;
    }
    // Or it would stand and watch while someone strolls out of a safe area.
    if (!std::exchange(sighted.is_enemy, teams_.is_enemy(watcher, *other)) && sighted.is_enemy)
      raise(watcher, "see", sighted.who);
    return true;
  });
}

void Senses::find_newcomers(Npc& watcher) {
  auto& in_sight = in_sight_[watcher];
  if (in_sight.full() && std::ranges::all_of(in_sight, &Sighted::is_enemy)) return;
  world::Columns& columns = population_.columns();
  newcomers_.clear();
  look_from(spot_of(watcher.row), watcher);
  const auto own_glimpses = std::ranges::equal_range(glimpses_, watcher.id, {}, &Glimpse::who);
  for (const Glimpse& glimpse : own_glimpses) look_from(glimpse.spot, watcher);
  std::ranges::sort(newcomers_);
  for (const auto& [squared, row] : newcomers_) {
    work_ += 2 * thought_weight;
    const auto& other = static_cast<const Character&>(*columns.object[row]);
    if (std::ranges::count(in_sight, other.id, &Sighted::who) > 0) continue;
    const bool is_enemy = teams_.is_enemy(watcher, other);
    if (in_sight.full() && !(is_enemy && make_room(watcher))) continue;
    if (!in_sight.add(zone_.arena, {other.id, is_enemy})) continue;
    raise(watcher, "see", other.id);
    // One that was only glimpsed is lost again in the next round, even if nobody stirs.
    if (!own_glimpses.empty() || std::ranges::binary_search(glimpses_, other.id, {}, &Glimpse::who))
      columns.marks[watcher.row].stirred = true;
  }
}

void Senses::look_from(Spot spot, const Npc& watcher) {
  const auto& in_sight = in_sight_[watcher];
  const world::Columns& columns = population_.columns();
  const Millitiles sight = columns.sight[watcher.row];
  const std::uint64_t side = teams_.side_of(watcher);
  std::int64_t figures = 0;
  everyone_.visit_around(spot.position, sight, [&](const Figure& figure) {
    ++figures;
    const Vec there = figure.spot.position;
    if (figure.side == side || !within(spot.position, there, sight) || !spot.coincides_with(figure.spot))
      return;
    work_ += thought_weight;
    const auto& other = static_cast<const Character&>(*columns.object[figure.row]);
    const bool has_place = !in_sight.full() || teams_.is_enemy(watcher, other);
    if (has_place && std::ranges::count(in_sight, other.id, &Sighted::who) == 0 &&
        std::ranges::count(just_lost_, other.id) == 0 && notices(watcher, spot.position, other, there))
      newcomers_.emplace_back(squared_distance(spot.position, there), figure.row);
  });
  work_ += look_weight + figures / 4;
}

/// A crowd of bystanders must not hide an enemy.
bool Senses::make_room(Npc& watcher) {
  auto& in_sight = in_sight_[watcher];
  const Sighted* bystander = std::ranges::find(in_sight, false, &Sighted::is_enemy);
  if (bystander == in_sight.end()) return false;
  const ObjectId forgotten = bystander->who;
  in_sight.keep_if([&](const Sighted& each) { return each.who != forgotten; });
  raise(watcher, "lose_sight", forgotten);
  return true;
}

void Senses::raise(Npc& watcher, std::string_view event, ObjectId who) {
  work_ += 2 * look_weight;
  const script::Value argument(who);
  const bool is_player = as<Player>(population_.find(who)) != nullptr;
  scheduler_.raise(&watcher, {event, is_player ? who : ObjectId::none, {&argument, 1}});
}

void add_senses(Blueprint& blueprint) {
  script::InstructionSet& set = blueprint.add_zone_system<Senses>();
  set.add_event({"see", "who", true,
                 "A player, or an NPC of another team, comes within this NPC's `sight` with no wall between. "
                 "Also when one in "
                 "sight becomes its enemy. The player is that one, if it is one."});
  set.add_event({"lose_sight", "who", true, "That one goes out of sight, dies, or is gone."});
}

}  // namespace passerby::sim
