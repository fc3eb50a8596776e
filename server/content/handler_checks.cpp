#include "content/handler_checks.hpp"

#include <fmt/core.h>

#include "content/systems.hpp"
#include "sim/definitions/category.hpp"
#include "sim/definitions/content.hpp"
#include "sim/language.hpp"

namespace passerby::content {
namespace {

/// Whose script it is. They combine as bits.
enum Owner : std::uint8_t {
  of_npc = 1,
  of_area = 2,
  of_zone = 4,
  of_player = 8,
  of_guest = 16,
  of_system = 32
};

struct Hearers {
  std::vector<std::string_view> events;
  int owners;
  std::string_view description;
};

std::vector<Hearers> all_hearers() {
  return {{{"talk", "reappear"}, of_npc, "an NPC's script"},
          {{"respawn", "traded", "guild_change", ".migrate"}, of_player, "the player_script"},
          {{".api"}, of_system, "a system's world.npc"},
          {{".before", ".after"},
           of_player | of_zone | of_guest,
           "the player_script, a map's own script and an item's"},
          {{"login", "logout", "arrive", "depart", ".command"},
           of_player | of_zone,
           "the player_script and a map's own script"},
          {{"enter", "leave"},
           of_player | of_zone | of_area,
           "an area's script, a map's own and the player_script"},
          {{"use", "equip", "unequip"}, of_guest, "an item's script"},
          {{"pulse", "expire"}, of_guest, "a status's script"},
          {{"cast"}, of_guest, "a skill's script"},
          {{"impact", "miss"}, of_guest, "a projectile's script"},
          {{".at", ".when", ".receive", "spawn", "chat", "hit", "death", "kill", "help", "see", "lose_sight"},
           of_npc | of_area | of_zone | of_player | of_system,
           "an object's own script"}};
}

std::map<ProgramId, int> owners_of_scripts(const sim::Content& content) {
  std::map<ProgramId, int> owners{{content.player_behaviour.program, of_player}};
  for (const auto& [key, guest] : content.guests) owners[guest.program] |= of_guest;
  for (const auto& [key, kind] : content.npc_kinds) owners[kind.behaviour.program] |= of_npc;
  for (const auto& [name, map] : content.maps) {
    for (const sim::Placement& area : map.spawn_areas) owners[area.behaviour.program] |= of_npc;
    for (const sim::Placement& each : map.placements)
      owners[each.behaviour.program] |= std::array{of_npc, of_area, of_zone, of_system}[raw(each.role)];
  }
  for (const auto& program : content.programs) {
    for (const script::Mention& mention : program->mentions) {
      if (mention.category == sim::category::script && content.scripts.contains(mention.name))
        owners[content.scripts.at(mention.name)] |= of_npc;
    }
  }
  for (const auto& [name, id] : content.scripts) {
    if (is_players_part(name)) owners[id] |= of_player;
  }
  owners.erase(ProgramId::none);
  return owners;
}

bool hears_of_new_characters(ProgramId id, const sim::Content& content) {
  return std::ranges::any_of(content.maps.at(content.start.zone).placements, [&](const sim::Placement& each) {
    return each.behaviour.program == id && (each.role == sim::Role::system || each.role == sim::Role::zone);
  });
}

/// Scripts may raise any event themselves.
std::set<std::string_view> raised_by_scripts(const sim::Content& content) {
  namespace category = sim::category;
  std::set<std::string_view> raised;
  for (const auto& program : content.programs) {
    for (const script::Mention& each : program->mentions) {
      if (each.category == category::signal || each.category == category::timer ||
          each.category == category::death_callback)
        raised.insert(each.name);
    }
  }
  return raised;
}

void warn_if_unheard(const script::Event& event, int owners, const Location& where,
                     Diagnostics& diagnostics) {
  for (const Hearers& hearers : all_hearers()) {
    if ((hearers.owners & owners) == 0 && std::ranges::count(hearers.events, event.name) > 0)
      diagnostics.warning(where, fmt::format("this never runs, since '{}' is raised only on {}", event.name,
                                             hearers.description));
  }
}

}  // namespace

void warn_of_idle_handlers(const sim::Content& content, Diagnostics& diagnostics) {
  const std::set<std::string_view> raised = raised_by_scripts(content);
  std::set<ProgramId> of_items;
  for (const auto& [key, item] : content.items) {
    if (const sim::Behaviour* guest = sim::find_in(content.guests, item.guest))
      of_items.insert(guest->program);
  }
  for (const auto& [id, owners] : owners_of_scripts(content)) {
    const script::Program& program = content.program(id);
    if (owners == of_guest && program.main && (!of_items.contains(id) || program.handler("use") != nullptr))
      diagnostics.warning(program.locate(*program.main),
                          "this is no main fiber: a skill, a status or a projectile has none, and an item "
                          "only without '.on use'");
    for (const script::Handler& handler : program.handlers) {
      const script::Event* event = sim::language().find_event(handler.event);
      // The game would seem to have a rule that it has not.
      if (handler.event == sim::event_of_a_new_character && !hears_of_new_characters(id, content))
        diagnostics.error(program.locate(handler.site),
                          "a character who is yet to be made has no script; put this in a system's "
                          "world.npc, or the start map's own script");
      // What an included file handles may be there for its other users.
      if (event == nullptr || handler.site.file != 0 || raised.contains(handler.event)) continue;
      if (handler.event != sim::event_of_a_new_character)
        warn_if_unheard(*event, owners, program.locate(handler.site), diagnostics);
    }
  }
}

}  // namespace passerby::content
