#include "content/game.hpp"

#include "base/spelling.hpp"
#include "content/behaviours.hpp"
#include "content/definitions/definitions.hpp"
#include "content/maps/zone_maps.hpp"
#include "content/published/art.hpp"
#include "content/script_checks.hpp"
#include "content/scripts.hpp"
#include "sim/scripting/language.hpp"

namespace passerby::content {
namespace {

void apply_named_settings(const Settings& settings, Loading& loading) {
  loading.diagnostics.attempt([&] {
    if (!settings.start_map.empty())
      loading.require(sim::category::map, settings.start_map, settings.given.at("start_map").location);
  });
  loading.diagnostics.attempt([&] {
    if (settings.player_script.empty()) return;
    const Location& where = settings.given.at("player_script").location;
    loading.content.player_behaviour = {loading.use_script(settings.player_script, where)};
    loading.of_players.insert(loading.content.player_behaviour.program);
    require_parameters(loading.content.player_behaviour, where, loading.content);
  });
}

}  // namespace

std::string Game::summary() const {
  return counted(content->programs.size(), "script") + ", " + counted(content->maps.size(), "map");
}

std::optional<Game> load_game(const std::string& folder, const Overrides& overrides, Diagnostics& diagnostics,
                              std::set<std::string>* other_files) {
  if (std::error_code absent; !std::filesystem::is_directory(folder, absent))
    throw std::runtime_error(folder +
                             " is no folder; name the one that holds the game's config/ and scripts/");
  Game game{load_settings(below(folder, "config/server.json"), overrides, diagnostics)};
  game.content->rules = game.settings.rules;
  Loading loading(*game.content, diagnostics, game.settings.encoding);
  if (diagnostics.has_errors()) loading.unreadable.insert("setting");
  load_stats(below(folder, "config/stats.json"), loading);
  load_scripts(folder, loading);
  load_personalities(below(folder, "config/personalities.json"), loading);
  load_statuses(below(folder, "config/statuses.json"), loading);
  load_projectiles(below(folder, "config/projectiles.json"), loading);
  load_skills(below(folder, "config/skills.json"), loading);
  load_items(below(folder, "config/items.json"), loading);
  load_shops(below(folder, "config/shops.json"), loading);
  load_npc_kinds(below(folder, "config/npcs.json"), loading);
  Publisher publisher(loading);
  load_maps(folder, game.settings.start_map, loading, publisher);
  load_quests(below(folder, "config/quests.json"), loading);
  load_guild_ranks(below(folder, "config/guild_ranks.json"), loading);
  publish_art(below(folder, "config/art.json"), loading, publisher);
  if (other_files != nullptr) *other_files = loading.other_files;
  apply_named_settings(game.settings, loading);
  check_scripts(loading, Extent::whole_game);
  game.used_scripts = std::move(loading.used);
  if (diagnostics.has_errors()) return std::nullopt;
  game.publication = std::make_shared<Publication>(std::move(publisher).finish());
  return game;
}

}  // namespace passerby::content
