#include "sim/core/blueprint.hpp"
#include "sim/features/groups/groups.hpp"
#include "sim/features/groups/guilds.hpp"
#include "sim/features/groups/parties.hpp"

namespace passerby::sim {
namespace {

/// Keeps each player's zone told of their party and their guild.
struct Affiliations {
  Committer& committer;
  Directory& directory;
  Parties& parties;
  Guilds& guilds;
  std::set<CharacterId> outdated{};

  void plug_into(RealmHooks& hooks) {
    for (Event<CharacterId>* changed : {&parties.changed, &guilds.changed})
      changed->subscribe([this](CharacterId character) { outdated.insert(character); });
    hooks.admitting.subscribe([this](CharacterId character, records::Admit& order) {
      *order.mutable_affiliation() = of(character);
    });
    hooks.committing.subscribe([this](Tick) { tell_zones(); });
  }

  [[nodiscard]] records::Affiliation of(CharacterId character) const {
    records::Affiliation affiliation;
    affiliation.set_character(raw(character));
    parties.describe(character, affiliation);
    guilds.describe(character, affiliation);
    return affiliation;
  }

  void tell_zones() {
    for (const CharacterId character : std::exchange(outdated, {})) {
      const Directory::Entry* player = directory.find(character);
      if (player == nullptr) continue;
      records::Envelope envelope = records::envelope_to(records::address::zone(player->zone));
      *envelope.mutable_affiliation() = of(character);
      committer.send(std::move(envelope));
    }
  }
};

}  // namespace

void add_group_instructions(Blueprint& blueprint);
void add_health_reports(Blueprint& blueprint);

void add_groups(Blueprint& blueprint) {
  blueprint.add_zone_system<Groups>().add_event(
      {"guild_change", "old_guild_id", true,
       "On the player's script: they have founded, joined or left a guild, or have a new rank. Not if they "
       "were offline or between zones."});
  add_group_instructions(blueprint);
  add_health_reports(blueprint);
  blueprint.add_realm_system<Parties>();
  blueprint.add_realm_system<Guilds>();
  blueprint.add_realm_system<Affiliations>();
}

}  // namespace passerby::sim
