#pragma once

#include <span>
#include <vector>

#include "sim/core/checkpoint/archive.hpp"
#include "sim/core/commits/player_saves.hpp"
#include "sim/features/movement/movement.hpp"
#include "sim/features/stats/conditions.hpp"

namespace passerby::sim {

/// Reads and writes characters' stats. A total is worked out whenever it is read, so it is never out of date.
class Stats {
 public:
  Stats(ZoneContext& zone, Population& population, Scheduler& scheduler, PlayerSaves& saves,
        Movement& movement)
      : zone_(zone), population_(population), scheduler_(scheduler), saves_(saves), movement_(movement) {}

  void plug_into(Hooks& hooks);

  [[nodiscard]] StatBlock& of(Character& character) const { return blocks_[character]; }
  [[nodiscard]] const StatBlock& of(const Character& character) const { return blocks_[character]; }
  /// Every command, and every action that is under way, asks here. Null if the character is free to do that.
  [[nodiscard]] const Impairment* forbids(Activity activity, const Character& character) const {
    return impairment_for(activity, of(character), population_.marks_of(character));
  }
  /// Throws `Refusal` if they are not.
  void require(const Player& player, Activity activity) const {
    if (const Impairment* impairment = forbids(activity, player))
      throw Refusal(impairment->code, impairment->message);
  }

  /// With all modifiers, and within its bounds.
  [[nodiscard]] std::int64_t value(const Character& character, world::StatId stat) const;
  [[nodiscard]] std::int64_t value(const Character& character, world::Amount amount) const {
    return amount.stat ? value(character, *amount.stat) : amount.number;
  }
  [[nodiscard]] std::int64_t base(const Character& character, world::StatId stat) const;
  /// What a resource is when it is full.
  [[nodiscard]] std::int64_t capacity(const Character& character, world::StatId stat) const;

  /// Sets a resource, or the base of an attribute, as part of a run. False if the zone has no memory for it.
  [[nodiscard]] bool put(Character& character, world::StatId stat, std::int64_t number,
                         script::Journal& journal);
  /// The same for a built-in, for which a refusal is a fault. What is precious goes into the next commit.
  void put(Run& run, Character& character, world::StatId stat, std::int64_t number);

  /// Acts on what has changed: speed, regeneration, thresholds, and what clients are shown.
  void settle(Character& character) { settle(character, true); }
  /// Once, at the end of the run.
  void settle_after(script::Journal& journal, Character& character);
  /// For one who has just appeared, or has a new script. The thresholds that hold already are not raised.
  void begin(Character& character) { settle(character, false); }
  /// At the end of a reload. Of the thresholds that it had `before`, those that the reload has made true are
  /// raised.
  void resume(Character& character, std::span<const Threshold> before, std::uint64_t held);
  /// For a player who meets rules that may have changed: on arriving, and at a reload. What lies beyond a
  /// stat's bounds is withheld in their record, and comes back as far as the bounds do.
  void fit_to_bounds(Player& player);
  /// Stats go into a record and come out of it by key, so one that the game has dropped is kept.
  using Records = google::protobuf::RepeatedPtrField<records::Stat>;
  void store_in(Records& stored, const Character& character,
                std::span<const world::StatDefinition> definitions) const;
  void restore(Character& character, const Records& stored);
  void restore(Player& player) {
    players_slots_[player].clear();
    restore(player, player.record->stats());
  }
  /// After a reload, moves what was changed to its new slot.
  void renumber(Npc& npc, std::span<const world::StatDefinition> before);

  [[nodiscard]] bool is_fighting(const Character& character) const {
    return zone_.now < of(character).fights_until;
  }
  void draw_into_fight(Character& character);

  /// To be called at every tick. It visits only those who have something to regain.
  void regenerate();

  /// All that follows from a change to their stats or statuses has been done.
  Event<Character&> settled;
  /// A player's stats, statuses or cooldowns have changed.
  Event<Player&> changed;

  void checkpoint(Archive& archive) { archive(regenerating_); }

 private:
  [[nodiscard]] std::span<const StatSlot> slots_of(const Character& character) const {
    if (const auto* player = as<Player>(&character)) return players_slots_[*player];
    return npcs_slots_[static_cast<const Npc&>(character)];
  }
  [[nodiscard]] std::int64_t bounded(const Character& character, world::StatId stat,
                                     std::int64_t number) const;
  /// Empty if the zone has no memory for them.
  std::span<StatSlot> slots_for_writing(Character& character);
  /// False on that refusal.
  bool store(Character& character, world::StatId stat, std::int64_t number);
  /// What a second of regeneration would make of it.
  [[nodiscard]] std::int64_t regenerated(const Character& character, world::StatId stat) const;

  void fit_to_bounds(Player& player, world::StatId stat);
  void settle(Character& character, bool raises_thresholds);
  void settle_resources(Character& character);
  void settle_vitals(Character& character);
  [[nodiscard]] std::span<const Threshold> thresholds_of(const Character& character) const {
    return zone_.content().thresholds_of(character.program);
  }
  void settle_thresholds(Character& character, bool raises);
  [[nodiscard]] bool holds(const Character& character, const Threshold& threshold) const;

  ZoneContext& zone_;
  Population& population_;
  Scheduler& scheduler_;
  PlayerSaves& saves_;
  Movement& movement_;
  Component<Character, StatBlock> blocks_;
  /// By `StatId`, and empty until one changes. A player's are on the heap, so that a zone without memory can
  /// still take them in.
  Component<Npc, memory::Array<StatSlot>> npcs_slots_;
  Component<Player, std::vector<StatSlot>> players_slots_;
  TimerWheel<StatBlock> regenerating_;
};

/// Visits each `StatId` with its definition.
template <class Visitor>
void for_each_stat(const Content& content, const Visitor& visit) {
  for (std::size_t slot = 0; slot < content.stats.size(); ++slot)
    visit(static_cast<world::StatId>(slot), content.stats[slot]);
}

}  // namespace passerby::sim
