#include "content/game.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "base/unicode.hpp"
#include "content/definitions.hpp"
#include "content/scripts.hpp"
#include "content/tiled/reader.hpp"
#include "content/zone_maps.hpp"

namespace passerby::content {
namespace {

namespace fs = std::filesystem;

/// In order of name, so that ids do not depend on the file system. Hidden files are editors' and tools'.
std::vector<fs::path> visible_files(const fs::path& folder, bool recursive) {
  std::vector<fs::path> files;
  if (!fs::is_directory(folder)) return files;
  for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
    const bool hidden = entry->path().filename().string().starts_with('.');
    if (hidden || !recursive) entry.disable_recursion_pending();
    if (!hidden && !entry->is_directory()) files.push_back(entry->path());
  }
  std::ranges::sort(files);
  return files;
}

fs::path below(const fs::path& folder, const char* name) {
  return (folder / name).lexically_normal();
}

std::string script_name(const fs::path& file, const fs::path& scripts_folder) {
  return file.lexically_relative(scripts_folder).replace_extension().generic_string();
}

Game load_configuration(const fs::path& folder, const Overrides& overrides, Diagnostics& diagnostics) {
  Game game{load_settings(below(folder, "config/server.json"), overrides, diagnostics)};
  game.content.rules = game.settings.rules;
  load_personalities(below(folder, "config/personalities.json"), game.content, diagnostics);
  return game;
}

TiledMaps read_maps(const fs::path& folder, Diagnostics& diagnostics) {
  TiledMaps maps;
  for (const fs::path& file : visible_files(folder, false)) {
    const fs::path ending = file.extension();
    if (ending != ".tmx" && ending != ".tmj" && ending != ".json") continue;
    if (!unicode::is_valid(file.stem().string())) diagnostics.error({file}, "the file's name is not UTF-8");
    std::optional<tiled::Map> map;
    const bool is_other_json = diagnostics.attempt([&] { map = tiled::read_map(file); }) && !map;
    if (!is_other_json && !maps.emplace(file.stem(), std::move(map)).second) {
      diagnostics.error({file}, fmt::format("another map is named '{}' too", file.stem().string()));
    }
  }
  return maps;
}

/// The nearest folder above the file that is named `scripts`, if there is one.
std::optional<fs::path> scripts_folder_above(const fs::path& file) {
  const fs::path absolute = fs::absolute(file).lexically_normal();
  fs::path as_given = file;
  for (fs::path folder = absolute.parent_path(); folder.has_filename(); folder = folder.parent_path()) {
    as_given /= "..";
    if (folder.filename() == "scripts") return as_given.lexically_normal();
  }
  return std::nullopt;
}

/// Loads the scripts that are named, and makes up the maps, items and shops.
void supply_mentions(const fs::path& scripts_folder, sim::Content& content, Diagnostics& diagnostics) {
  for (std::size_t index = 0; index < content.programs.size(); ++index) {
    for (const script::Mention& mention : std::vector(content.programs[index].mentions)) {
      const std::string& name = mention.name;
      const fs::path file = (scripts_folder / (name + ".npc")).lexically_normal();
      if (mention.category == sim::category::item) {
        content.items.try_emplace(name, world::ItemDefinition{name, name, UINT32_MAX});
      } else if (mention.category == sim::category::shop) {
        content.shops.try_emplace(name);
      } else if (mention.category == sim::category::map) {
        content.maps.try_emplace(name, sim::ZoneMap{world::Terrain({}, {})});
      } else if (std::error_code absent; !content.scripts.contains(name) && fs::exists(file, absent)) {
        load_script(name, file, content, diagnostics);
      }
    }
  }
}

}  // namespace

std::optional<Game> load_game(const std::string& folder, const Overrides& overrides,
                              Diagnostics& diagnostics) {
  Game game = load_configuration(folder, overrides, diagnostics);
  const fs::path scripts_folder = below(folder, "scripts");
  for (const fs::path& file : visible_files(scripts_folder, true)) {
    // Files that end in .test.npc are a game's tests, and no part of its world.
    if (file.extension() != ".npc" || file.stem().extension() == ".test") continue;
    load_script(script_name(file, scripts_folder), file, game.content, diagnostics);
  }

  load_items(below(folder, "config/items.json"), game.content, diagnostics);
  load_shops(below(folder, "config/shops.json"), game.content, diagnostics);

  const fs::path maps_folder = below(folder, "config/maps");
  const TiledMaps maps = read_maps(maps_folder, diagnostics);
  if (maps.empty())
    throw std::runtime_error(fmt::format("there is no map in {}; a game needs one", maps_folder.string()));
  const std::string& start_map = game.settings.start_map;
  if (!start_map.empty() && !maps.contains(start_map)) {
    diagnostics.error(game.settings.start_map_location,
                      fmt::format("start_map names '{}', and there is no such map", start_map));
  }
  build_zone_maps(maps, start_map, game.content, diagnostics);
  check_mentions(game.content, diagnostics);
  check_saved_variables(game.content, diagnostics);
  return diagnostics.has_errors() ? std::nullopt : std::optional(std::move(game));
}

std::optional<Game> load_lone_script(const std::string& path, const Overrides& overrides,
                                     Diagnostics& diagnostics) {
  const fs::path file = fs::path(path).lexically_normal();
  const std::optional<fs::path> in_game = scripts_folder_above(file);
  Game game = in_game ? load_configuration(*in_game / "..", overrides, diagnostics)
                      : Game{load_settings("", overrides, diagnostics)};
  sim::Content& content = game.content;
  content.rules = game.settings.rules;

  const fs::path scripts_folder = in_game.value_or(file.parent_path() / ".");
  const std::string name =
      script_name(fs::absolute(file).lexically_normal(), fs::absolute(scripts_folder).lexically_normal());
  const ProgramId program = load_script(name, path, content, diagnostics);

  constexpr TileArea field{{-128, -128}, 640, 640};
  content.start = {"empty", centre_of({0, 0})};
  content.maps.emplace(
      content.start.zone,
      sim::ZoneMap{{field, {}},
                   {{unicode::printable(file.stem().string()), program, content.start.position}}});
  supply_mentions(scripts_folder, content, diagnostics);
  check_mentions(content, diagnostics);
  check_saved_variables(content, diagnostics);
  return diagnostics.has_errors() ? std::nullopt : std::optional(std::move(game));
}

}  // namespace passerby::content
