#include "cli/world.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "base/unicode.hpp"
#include "cli/commands.hpp"
#include "store/location_file.hpp"

namespace passerby::cli {
namespace {

content::Settings settings_in(const std::string& game, const WorldOptions& options,
                              Diagnostics& diagnostics) {
  if (std::error_code absent; !std::filesystem::is_directory(game, absent))
    throw std::runtime_error(game + " is no folder; name the one that holds the game's config/");
  return content::load_settings((std::filesystem::path(game) / "config/server.json").lexically_normal(),
                                options.overrides, diagnostics);
}

content::Settings sound_settings_in(const std::string& game, const WorldOptions& options) {
  Diagnostics diagnostics;
  content::Settings settings = settings_in(game, options, diagnostics);
  if (!diagnostics.has_errors() || (options.names("data") && options.names("database"))) return settings;
  report(diagnostics);
  throw std::runtime_error("with these errors in the settings, it is not certain where the world is");
}

}  // namespace

bool WorldOptions::names(const std::string& setting) const {
  return overrides.flags.contains(setting) ||
         overrides.environment.contains("PASSERBY_" + unicode::to_upper(setting));
}

std::string find_data_folder(const WorldOptions& options) {
  Diagnostics passed_over;
  return settings_in(options.game.value_or("."), options, passed_over).data;
}

store::WorldLocation configured_world(const WorldOptions& options) {
  const content::Settings settings = sound_settings_in(options.game.value_or("."), options);
  if (options.game || options.names("database")) return {settings.data, {settings.database}};
  const std::optional<store::LocationFile> note = store::LocationFile::read(settings.data);
  if (std::error_code absent; !note || !std::filesystem::is_directory(note->game, absent))
    return {settings.data, {settings.database}};
  return {settings.data, {sound_settings_in(note->game, options).database}};
}

store::WorldLocation find_world(const WorldOptions& options) {
  store::WorldLocation world = configured_world(options);
  if (options.overrides.flags.contains("database")) return world;
  world.heed_signpost();
  if (options.names("database")) return world;

  const std::string& folder = world.data_folder;
  const std::optional<store::LocationFile> note = store::LocationFile::read(folder);
  const std::string file = store::DataFolder::database_in(folder);
  const bool has_file = std::filesystem::exists(file);
  const std::string last_seen = note && !note->database.empty() ? note->database : has_file ? file : "";
  if (world.is_in_postgres() && !last_seen.empty() && last_seen != world.description())
    throw std::runtime_error(
        fmt::format("the settings name {}, but the world of {} was last in {}; say which with --database, "
                    "where '' is SQLite",
                    world.description(), folder, last_seen));
  // A server has used it and left no world, and nothing says where that is.
  if (!world.is_in_postgres() && !note && !has_file && !options.game &&
      std::filesystem::exists(folder + "/admin.token"))
    throw std::runtime_error(
        fmt::format("{} has been served, but holds no world; name the game with --game, or give --database, "
                    "where '' is SQLite",
                    folder));
  return world;
}

}  // namespace passerby::cli
