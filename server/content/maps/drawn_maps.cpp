#include "content/maps/drawn_maps.hpp"

#include <fmt/core.h>

#include "base/unicode.hpp"
#include "content/game_files.hpp"
#include "content/maps/collision.hpp"
#include "content/tiled/reader.hpp"

namespace passerby::content {

namespace fs = std::filesystem;

DrawnMaps DrawnMaps::read(const fs::path& game, Loading& loading) {
  Diagnostics& diagnostics = loading.diagnostics;
  DrawnMaps maps{Dialect::load(below(game, "config/tiled.json"), loading.encoding, diagnostics)};
  loading.sources.insert(below(game, "config/tiled.json"));
  tiled::Assets assets(loading.encoding, loading.root);
  for (const fs::path& file : map_files(game)) {
    if (!unicode::is_valid(file.stem().string())) diagnostics.error({file}, "the file's name is not UTF-8");
    std::optional<tiled::Map> map;
    const bool is_other_json = diagnostics.attempt([&] { map = tiled::read_map(file, assets); }) && !map;
    if (map) loading.sources.insert(file);
    if (!is_other_json && !maps.by_name.emplace(file.stem(), std::move(map)).second)
      diagnostics.error({file}, fmt::format("another map is named '{}' too", file.stem().string()));
  }
  loading.other_files = assets.files();
  loading.sources.insert(assets.files().begin(), assets.files().end());
  if (maps.by_name.empty())
    throw std::runtime_error(
        fmt::format("there is no map in {}; a game needs one", below(game, "config/maps").string()));
  return maps;
}

std::optional<LoneMap> LoneMap::read(const std::string& path, const Overrides& overrides,
                                     Diagnostics& diagnostics) {
  const fs::path folder = fs::absolute(path).lexically_normal().parent_path();
  const bool is_in_game = folder.filename() == "maps" && folder.parent_path().filename() == "config";
  const auto in_config = [&](const char* name) {
    return is_in_game ? below(fs::path(path) / "../..", name).string() : "";
  };
  // Only the encoding matters here, so other wrong settings are left to `check`.
  Diagnostics of_settings;
  const LegacyEncoding encoding = load_settings(in_config("server.json"), overrides, of_settings).encoding;
  const Dialect dialect = Dialect::load(in_config("tiled.json"), encoding, diagnostics);
  std::optional<LoneMap> lone;
  diagnostics.attempt([&] {
    tiled::Assets assets(encoding);
    std::optional<tiled::Map> map = tiled::read_map(path, assets);
    if (!map) throw SourceError({path}, "this is no Tiled map");
    world::Terrain terrain = terrain_of(*map, dialect);
    lone = {dialect, std::move(*map), std::move(terrain)};
  });
  return diagnostics.has_errors() ? std::nullopt : std::move(lone);
}

}  // namespace passerby::content
