#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "base/diagnostic.hpp"
#include "content/published/publication.hpp"
#include "content/settings.hpp"
#include "sim/definitions/content.hpp"

namespace passerby::content {

struct Game {
  Settings settings;
  std::shared_ptr<sim::Content> content = std::make_shared<sim::Content>();

  /// Null for a lone script.
  std::shared_ptr<const Publication> publication;

  /// Those that a map, a definition, a setting or another script names.
  std::set<ProgramId> used_scripts;
  /// The files that `content` was made from, apart from the settings. Those that are optional may be absent.
  std::set<std::string> sources;
  /// As `Loading::unreadable`. Only a draft has any.
  std::set<std::string_view> unreadable;

  /// Makes it fit to follow a running game, whose rules that need a restart stay.
  void succeed(const sim::Rules& at_start, std::uint64_t edition);

  /// The files of those that nothing names or includes, apart from the library in `scripts/lib`.
  [[nodiscard]] std::vector<std::string> unused_scripts() const;

  /// Such as "4 scripts, 1 map".
  [[nodiscard]] std::string summary() const;
};

/// Reports every fault in a game folder, and gives a game only if none is an error.
/// Throws `std::runtime_error` if the folder is no game at all.
/// `other_files` gets the tilesets, templates and images that the game names, which may lie anywhere.
std::optional<Game> load_game(const std::string& folder, const Overrides& overrides, Diagnostics& diagnostics,
                              std::set<std::string>* other_files = nullptr);

/// A game of one empty map, `content.start.zone`, with one NPC that runs the script at `path`.
/// The scripts that it spawns come with it. If it lies in a game, so do that game's settings, stats and
/// personalities.
std::optional<Game> load_lone_script(const std::string& path, const Overrides& overrides,
                                     Diagnostics& diagnostics);

/// The same two, but they give what they could read even if it has errors. Such a game must not be run.
Game draft_game(const std::string& folder, const Overrides& overrides, Diagnostics& diagnostics,
                std::set<std::string>* other_files = nullptr);
Game draft_lone_script(const std::string& path, const Overrides& overrides, Diagnostics& diagnostics);

/// The nearest folder above the file that is named `scripts`, if there is one.
std::optional<std::filesystem::path> scripts_folder_above(const std::filesystem::path& file);

}  // namespace passerby::content
