#include "sim/reload/reload.hpp"

#include "sim/items/counters.hpp"
#include "sim/reload/pairing.hpp"
#include "sim/stats/standing_records.hpp"
#include "sim/systems.hpp"

namespace passerby::sim {
namespace {

/// What must be known of an object as it was under the old content.
struct Before {
  /// An NPC that is unhurt stays so, whatever its kind's hp becomes.
  bool is_whole = false;
  ProgramId program = ProgramId::none;
  std::uint64_t thresholds = 0;
};

/// By row.
std::vector<Before> note_how_all_stand(const Systems& systems) {
  std::vector<Before> all;
  for (const world::ObjectHead* object : systems.population.columns().object) {
    const Character* character = as<Character>(object);
    const bool is_whole =
        as<Npc>(object) != nullptr && systems.stats.value(*character, world::StatId::hp) ==
                                          systems.stats.value(*character, world::StatId::max_hp);
    all.push_back({is_whole, object->program, character == nullptr ? 0 : character->standing.thresholds});
  }
  return all;
}

class Reload {
 public:
  Reload(Systems& systems, ContentRef content)
      : systems_(systems),
        zone_(systems.zone),
        old_content_(zone_.shared_content()),
        old_map_(zone_.replace_content(std::move(content))) {}

  void apply(const std::vector<Before>& before) {
    systems_.faults.on_reload();
    systems_.orphans.on_reload();
    systems_.casting.on_reload();
    systems_.nearby.on_reload();
    systems_.interest.on_reload();
    systems_.senses.on_reload();
    systems_.projectiles.on_reload();
    // By row, since the map's new objects are added meanwhile, and need nothing.
    const world::Columns& columns = systems_.population.columns();
    const world::Row rows = columns.size();
    // First, since no script may run while anyone still refers to the old content.
    for (world::ObjectHead* object : columns.object) {
      if (auto* character = as<Character>(object)) renew(*character);
    }
    systems_.orphans.report();
    update_placements();
    systems_.spawn_areas.adapt(old_map_->spawn_areas);
    for (world::Row row = 0; row < rows; ++row) {
      world::ObjectHead* object = columns.object[row];
      if (object->retired) continue;
      if (auto* player = as<Player>(object)) update(*player);
      if (auto* npc = as<Npc>(object); npc != nullptr && !npc->is_placed) update_spawned(*npc);
      auto* character = as<Character>(object);
      if (character == nullptr || character->retired) continue;
      if (before[row].is_whole)
        systems_.population.columns().hp[row] = systems_.stats.value(*character, world::StatId::max_hp);
      systems_.stats.resume(*character, old_content_->thresholds_of(before[row].program),
                            before[row].thresholds);
      if (pace_changed()) systems_.movement.keep_pace(*character);
    }
  }

 private:
  [[nodiscard]] bool pace_changed() const {
    return old_content_->rules.walk_per_second != zone_.rules.walk_per_second;
  }

  void update_placements() {
    const std::vector<Placement>& before = old_map_->placements;
    const std::vector<Placement>& after = zone_.map().placements;
    const std::vector<std::optional<std::size_t>> earlier = pair_up(before, after);
    const std::vector<ObjectId> objects = systems_.placements.start_afresh();
    std::vector<bool> stays(before.size());
    for (std::size_t index = 0; index < after.size(); ++index) {
      if (!earlier[index]) continue;
      stays[*earlier[index]] = true;
      systems_.placements.adopt(index, objects[*earlier[index]]);
    }
    // First, so that there is room for the new ones.
    for (std::size_t index = 0; index < before.size(); ++index) {
      if (stays[index]) continue;
      Npc* object = as<Npc>(systems_.population.find(objects[index]));
      if (before[index].role == Role::area)
        systems_.presence.on_area_changed(before[index].name, object, before[index].outline, {});
      if (object != nullptr && !object->retired) systems_.population.retire(*object);
    }
    for (std::size_t index = 0; index < after.size(); ++index) {
      const bool was_placed = earlier[index] && objects[*earlier[index]] != ObjectId::none;
      if (was_placed) {
        update_placed(index, before[*earlier[index]]);
      } else {
        systems_.placements.place(index);
      }
    }

    for (const std::size_t index : systems_.placements.areas()) {
      const Outline was = earlier[index] ? before[*earlier[index]].outline : Outline{};
      if (was != after[index].outline)
        systems_.presence.on_area_changed(after[index].name, systems_.placements.object_of(index), was,
                                          after[index].outline);
    }
  }

  void update_placed(std::size_t index, const Placement& before) {
    const Placement& after = zone_.map().placements[index];
    const bool moved = after.position != before.position;
    if (Npc* npc = systems_.placements.object_of(index)) {
      if (moved) {
        systems_.travel.teleport(*npc, after.position);
        npc->mind.home = tile_of(after.position);
      }

      // A move cuts its walk short, which its main fiber may not expect.
      recast(*npc, after.behaviour, moved ? Casting::Restart::always : Casting::Restart::if_changed);
    } else if ((moved || differs(before.behaviour, after.behaviour)) && !has_successor(after.name)) {
      // One that was despawned or killed stays gone, until its author has another go at it.
      systems_.placements.place(index);
    }
  }

  /// Whether a script has spawned one in its place, or a `death` handler still may.
  [[nodiscard]] bool has_successor(std::string_view name) const {
    bool found = false;
    systems_.population.for_each_retired(
        [&](const world::ObjectHead& body) { found = found || body.name.view() == name; });
    for (world::ObjectHead* each = systems_.population.names().find(name); each != nullptr && !found;
         each = world::NameTable::next_namesake(*each))
      found = as<Npc>(each) != nullptr && !as<Npc>(each)->is_placed;
    return found;
  }

  void renew(Character& character) {
    const Content& content = zone_.content();
    systems_.statuses.renew(character);
    if (auto* player = as<Player>(&character)) {
      // By way of the record, which keeps a stat that the game has dropped, in case it comes back.
      store_stats(*player, old_content_->stats, *player->record);
      restore_stats(*player, content);
      systems_.stats.fit_to_bounds(*player);
      return systems_.orphans.look_for(*player->record);
    }
    auto& npc = static_cast<Npc&>(character);
    systems_.stats.renumber(npc, old_content_->stats);
    if (npc.personality != nullptr) npc.personality = content.find_personality(npc.personality->name);
    if (npc.breed == nullptr) return;
    const NpcKind& old_kind = *std::exchange(npc.breed, find_in(content.npc_kinds, npc.breed->key));
    if (npc.breed == nullptr && !npc.retired) systems_.population.retire(npc);
    if (npc.breed != nullptr && npc.breed->team != old_kind.team && npc.standing.team.view() == old_kind.team)
      npc.standing.team = memory::Text::make(zone_.arena, npc.breed->team).value_or(npc.standing.team);
  }

  [[nodiscard]] bool differs(const Behaviour& before, const Behaviour& after) const {
    const auto fingerprint = [](const Content& content, ProgramId id) {
      return id == ProgramId::none ? 0 : content.program(id).fingerprint;
    };
    return before.parameters != after.parameters ||
           fingerprint(*old_content_, before.program) != fingerprint(zone_.content(), after.program);
  }

  /// It goes if what it was made from is gone.
  void update_spawned(Npc& npc) {
    const Content& content = zone_.content();

    std::optional<Behaviour> behaviour;
    if (npc.spawn_area) {
      behaviour = zone_.map().spawn_areas[*npc.spawn_area].behaviour;
    } else if (npc.breed != nullptr) {
      behaviour = npc.breed->behaviour;
    } else if (!npc.image) {
      behaviour.emplace();
    } else if (const ProgramId* program = find_in(content.scripts, npc.image->program().name)) {
      behaviour = {*program};
    }
    if (behaviour && !zone_.is_closed()) {
      recast(npc, *behaviour);
    } else {
      systems_.population.retire(npc);
    }
  }

  void recast(Npc& npc, const Behaviour& behaviour, Casting::Restart restart = Casting::Restart::if_changed) {
    // A move that only the old main fiber wanted ends with it.
    if (systems_.casting.recast(npc, behaviour, restart) && npc.motion.walkers.empty())
      systems_.movement.halt(npc);
  }

  void update(Player& player) {
    // A zone with no areas does not keep this up.
    if (systems_.placements.areas().empty()) player.areas_checked_at.reset();
    systems_.casting.recast(player, zone_.content().player_behaviour);
    refresh_shop(systems_, player);
    systems_.quests.show(player);
    if (zone_.is_closed()) systems_.travel.send(player, zone_.content().start);
  }

  Systems& systems_;
  ZoneContext& zone_;
  ContentRef old_content_;
  std::shared_ptr<const ZoneMap> old_map_;
};

}  // namespace

bool apply_reload(Systems& systems, ContentRef content) {
  const std::uint64_t refusals = systems.zone.refusals;
  systems.spawn_areas.count_losses();
  const std::vector<Before> before = note_how_all_stand(systems);
  Reload(systems, std::move(content)).apply(before);
  if (systems.zone.refusals == refusals) return true;
  systems.zone.output.log.push_back(
      {LogLine::Kind::warning, std::string("some objects wait for the reload, and it will be tried again: ") +
                                   systems.zone.last_refusal});
  return false;
}

}  // namespace passerby::sim
