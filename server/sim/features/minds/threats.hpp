#pragma once

#include "sim/core/containers/short_list.hpp"
#include "sim/features/combat/deaths.hpp"
#include "sim/features/combat/teams.hpp"

namespace passerby::sim {

struct Threat {
  ObjectId foe = ObjectId::none;
  /// At 0, it is as good as absent.
  std::int64_t threat = 0;
};

/// Each NPC's count of who has done it how much harm.
class Threats {
 public:
  /// With room for a full zone of players, so that none who took part is left out.
  using Table = ShortList<Threat, 8192>;

  Threats(ZoneContext& zone, const Population& population, Scheduler& scheduler, const Teams& teams,
          Deaths& deaths)
      : zone_(zone), population_(population), scheduler_(scheduler), teams_(teams), deaths_(deaths) {}

  void plug_into(Hooks& hooks);

  [[nodiscard]] Table& of(Npc& npc) const { return tables_[npc]; }
  /// Gives the threat as it was. It stays between 0 and the largest stat. One foe too many is passed over.
  std::int64_t add(Npc& npc, ObjectId foe, std::int64_t amount);
  /// The foe with the most threat, or null. Those that it can no longer harm are forgotten.
  Character* top(Npc& npc);

 private:
  ZoneContext& zone_;
  const Population& population_;
  Scheduler& scheduler_;
  const Teams& teams_;
  Deaths& deaths_;
  Component<Npc, Table> tables_;
};

}  // namespace passerby::sim
