#pragma once

#include "sim/core/players/travel.hpp"
#include "sim/features/groups/groups.hpp"
#include "sim/features/stats/interruptions.hpp"

namespace passerby::sim {

/// How characters die, and how players come back.
class Deaths {
 public:
  /// Who is told when an NPC is killed, and how.
  struct Mourner {
    ObjectId who = ObjectId::none;
    memory::Text event;
  };

  Deaths(ZoneContext& zone, Population& population, Audience& audience, Scheduler& scheduler,
         PlayerSaves& saves, Travel& travel, Movement& movement, Stats& stats, Interruptions& interruptions,
         Groups& groups)
      : zone_(zone),
        population_(population),
        audience_(audience),
        scheduler_(scheduler),
        saves_(saves),
        travel_(travel),
        movement_(movement),
        stats_(stats),
        interruptions_(interruptions),
        groups_(groups) {}

  /// A blow has landed, before it is known whether it kills: the victim, another who dealt it, and the
  /// amount.
  Event<Character&, Character&, std::int64_t> struck;
  /// What they had under way should end.
  Event<Character&> died;
  /// With the players who share the kill, of whom the killer is the first.
  Event<const Npc&, std::span<Player* const>> slain;

  void plug_into(Hooks& hooks);

  /// At the end of the run that killed them. `killer` may be null, and an NPC may be retired already.
  void die(Character& victim, Character* killer, std::uint8_t hops) const;
  void bring_back(Player& player, std::int64_t hp, script::Journal& journal) const;
  [[nodiscard]] Mourner& mourner_of(Npc& npc) const { return mourners_[npc]; }

 private:
  void announce_death(const Character& victim, const Character* killer) const;
  void lay_low(Player& player) const;
  void mourn(Npc& dead, Player* killer, std::uint8_t hops) const;
  /// Raises `kill` on the killer, and for a player on their party too.
  void credit(Character& killer, Character& victim, std::uint8_t hops) const;
  /// A client's command. It throws `Refusal`.
  void respawn(Player& player) const;

  ZoneContext& zone_;
  Population& population_;
  Audience& audience_;
  Scheduler& scheduler_;
  PlayerSaves& saves_;
  Travel& travel_;
  Movement& movement_;
  Stats& stats_;
  Interruptions& interruptions_;
  Groups& groups_;
  Component<Npc, Mourner> mourners_;
};

}  // namespace passerby::sim
