#pragma once

#include <filesystem>
#include <optional>

#include "content/loading.hpp"
#include "content/maps/dialect.hpp"
#include "content/settings.hpp"

namespace passerby::content {

/// A game's maps as Tiled saved them, and how to read their names.
struct DrawnMaps {
  Dialect dialect;
  /// One that could not be readhas its name and nothing else.
  sim::ByName<std::optional<tiled::Map>> by_name;

  /// Throws `std::runtime_error` if there is none.
  static DrawnMaps read(const std::filesystem::path& game, Loading& loading);
};

/// A map by itself, with the dialect and the encoding of the game that it lies in, if it does.
struct LoneMap {
  Dialect dialect;
  tiled::Map map;
  world::Terrain terrain;

  /// Nothing if there are errors.
  static std::optional<LoneMap> read(const std::string& path, const Overrides& overrides,
                                     Diagnostics& diagnostics);
};

}  // namespace passerby::content
