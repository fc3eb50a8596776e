#pragma once

#include <optional>
#include <string>

#include "content/settings.hpp"
#include "store/world_location.hpp"

namespace passerby::cli {

/// What a command that does not serve is told about the world that it is for.
struct WorldOptions {
  /// Without it, the working directory's game names the data folder, and that folder's own game the database.
  std::optional<std::string> game;
  content::Overrides overrides;

  /// By a flag, or in the environment.
  [[nodiscard]] bool names(const std::string& setting) const;
};

// All of these throw `std::runtime_error`.

/// Even if the settings have errors, which a running server must be able to report.
std::string find_data_folder(const WorldOptions& options);
/// What `serve` would be set to use.
store::WorldLocation configured_world(const WorldOptions& options);
/// The same, unless the data folder gives reason to doubt that the world is there.
store::WorldLocation find_world(const WorldOptions& options);

}  // namespace passerby::cli
