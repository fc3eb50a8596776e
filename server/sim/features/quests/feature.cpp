#include "sim/core/blueprint.hpp"
#include "sim/features/combat/deaths.hpp"
#include "sim/features/dialogue/dialogue.hpp"
#include "sim/features/items/deal.hpp"
#include "sim/features/items/item_messages.hpp"
#include "sim/features/presence/presence.hpp"
#include "sim/features/quests/quests.hpp"

namespace passerby::sim {
namespace {

/// What players do elsewhere in the game that counts towards their objectives.
struct QuestProgress {
  const ZoneContext& zone;
  Orphans& orphans;
  Inventories& inventories;
  Deaths& deaths;
  Dialogue& dialogue;
  Presence& presence;
  Quests& quests;

  void plug_into(Hooks& /*hooks*/) const {
    using Kind = Objective::Kind;
    presence.entered.subscribe(
        [this](Player& player, std::string_view place) { quests.credit(player, Kind::visit, place); });
    dialogue.talked.subscribe(
        [this](Player& player, const Npc& npc) { quests.credit(player, Kind::talk, npc.name.view()); });
    deaths.slain.subscribe([this](const Npc& dead, std::span<Player* const> sharers) {
      if (dead.breed == nullptr) return;
      for (Player* each : sharers) quests.credit(*each, Kind::kill, dead.breed->key);
    });
    inventories.changed.subscribe([this](Pocket pocket) {
      if (pocket.kind == Pocket::Kind::bag) quests.on_bag_changed(*pocket.player);
    });
    orphans.searching.subscribe(this, &QuestProgress::note_orphans);
  }

  void note_orphans(const records::Character& record) const {
    for (const records::Quest& quest : record.quests()) {
      if (zone.content().find<QuestDefinition>(quest.key()) == nullptr &&
          (quest.active() || quest.times_done() > 0))
        orphans.note(QuestDefinition::category, quest.key());
    }
  }
};

}  // namespace

void add_quest_instructions(Blueprint& blueprint);
void add_lockout_instructions(Blueprint& blueprint);

void add_quests(Blueprint& blueprint) {
  blueprint.add_zone_system<Quests>();
  blueprint.add_zone_system<QuestProgress>();
  add_quest_instructions(blueprint);
  add_lockout_instructions(blueprint);
}

}  // namespace passerby::sim
