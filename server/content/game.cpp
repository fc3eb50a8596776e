#include "content/game.hpp"

#include <fmt/core.h>

#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "content/behaviours.hpp"
#include "content/definitions.hpp"
#include "content/script_checks.hpp"
#include "content/scripts.hpp"
#include "content/tiled/reader.hpp"
#include "content/zone_maps.hpp"
#include "sim/scripting/language.hpp"

namespace passerby::content {
namespace {

namespace fs = std::filesystem;

TiledMaps read_maps(const fs::path& game, Loading& loading) {
  Diagnostics& diagnostics = loading.diagnostics;
  TiledMaps maps;
  for (const fs::path& file : map_files(game)) {
    if (!unicode::is_valid(file.stem().string())) diagnostics.error({file}, "the file's name is not UTF-8");
    std::optional<tiled::Map> map;
    const bool is_other_json =
        diagnostics.attempt([&] { map = tiled::read_map(file, loading.encoding); }) && !map;
    if (!is_other_json && !maps.emplace(file.stem(), std::move(map)).second) {
      diagnostics.error({file}, fmt::format("another map is named '{}' too", file.stem().string()));
    }
  }
  if (maps.empty())
    throw std::runtime_error(
        fmt::format("there is no map in {}; a game needs one", below(game, "config/maps").string()));
  return maps;
}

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

std::optional<Game> load_game(const std::string& folder, const Overrides& overrides,
                              Diagnostics& diagnostics) {
  Game game{load_settings(below(folder, "config/server.json"), overrides, diagnostics)};
  game.content->rules = game.settings.rules;
  Loading loading(*game.content, diagnostics, game.settings.encoding);
  if (diagnostics.has_errors()) loading.unreadable.insert("setting");
  load_scripts(folder, loading);
  load_personalities(below(folder, "config/personalities.json"), loading);
  load_items(below(folder, "config/items.json"), loading);
  load_shops(below(folder, "config/shops.json"), loading);
  load_npc_kinds(below(folder, "config/npcs.json"), loading);
  build_zone_maps(read_maps(folder, loading), game.settings.start_map, loading);
  apply_named_settings(game.settings, loading);
  check_scripts(loading, Extent::whole_game);
  return diagnostics.has_errors() ? std::nullopt : std::optional(std::move(game));
}

}  // namespace passerby::content
