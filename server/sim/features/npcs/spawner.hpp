#pragma once

#include "sim/core/scripting/script_binder.hpp"
#include "sim/features/stats/stats.hpp"

namespace passerby::sim {

/// Where an NPC has come from.
struct Origin {
  /// If the map has put it there: the index of its placement.
  std::optional<std::uint32_t> placement;
  /// The index of the spawn area that it counts towards.
  std::optional<std::uint32_t> spawn_area;
  /// What it wanders around and is leashed to.
  Tile home;
};

/// Makes NPCs, with their scripts. Each member gives null, and notes why, if the zone has no room.
class Spawner {
 public:
  Spawner(ZoneContext& zone, Population& population, ScriptBinder& binder, Stats& stats)
      : zone_(zone), population_(population), binder_(binder), stats_(stats) {}

  void plug_into(Hooks& hooks) { hooks.components.add(origins_); }

  [[nodiscard]] Origin& origin_of(Npc& npc) const { return origins_[npc]; }
  [[nodiscard]] const Origin& origin_of(const Npc& npc) const { return origins_[npc]; }

  Npc* spawn(memory::Text name, const Behaviour& behaviour, Vec position, const NpcKind* kind = nullptr);
  Npc* spawn(const NpcKind& kind, const Behaviour& behaviour, Vec position) {
    return spawn(kind.name, behaviour, position, &kind);
  }
  Npc* spawn(const Placement& placement);
  /// For one that has been in the world before, and gets `reappear` in place of `spawn`. The caller gives it
  /// back its stats, and begins them.
  Npc* bring_back(PhraseView name, const Behaviour& behaviour, Vec position, const NpcKind* kind,
                  const Personality* personality);

  /// At a reload, for one that a script has made: what it runs from now on. With nothing, it goes.
  Event<const Npc&, std::optional<Behaviour>&> choosing_behaviour;

  /// By weight, among those with these indexes, or among all of the game's if there are none.
  [[nodiscard]] const Personality& draw_personality(std::span<const std::size_t> among = {}) const;

 private:
  Npc* spawn(std::string_view name, const Behaviour& behaviour, Vec position, const NpcKind* kind);
  /// False on a refusal.
  bool endow(Npc& npc, const NpcKind& kind);

  ZoneContext& zone_;
  Population& population_;
  ScriptBinder& binder_;
  Stats& stats_;
  Component<Npc, Origin> origins_;
};

}  // namespace passerby::sim
