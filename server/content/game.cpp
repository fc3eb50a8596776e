#include "content/game.hpp"

#include "base/spelling.hpp"
#include "content/behaviours.hpp"
#include "content/data/data_files.hpp"
#include "content/data/stored_tables.hpp"
#include "content/definitions/definitions.hpp"
#include "content/feature_configs.hpp"
#include "content/languages/languages.hpp"
#include "content/maps/zone_maps.hpp"
#include "content/published/art.hpp"
#include "content/script_checks.hpp"
#include "content/scripts.hpp"
#include "content/stray_files.hpp"
#include "content/systems.hpp"
#include "sim/definitions/category.hpp"
#include "sim/definitions/rules.hpp"

namespace passerby::content {
namespace {

void warn_of_unknown_services(const Settings& settings, Loading& loading) {
  for (const auto& program : loading.content.programs) {
    for (const script::Mention& mention : program->mentions) {
      if (mention.category != sim::category::service || settings.services.contains(mention.name)) continue;
      loading.diagnostics.warning(program->locate(mention.site),
                                  "the setting 'services' has none of that name" +
                                      Guess(mention.name).consider_keys(settings.services).hint());
    }
  }
}

void apply_named_settings(const Settings& settings, const std::string& player_script, Loading& loading) {
  loading.diagnostics.attempt([&] {
    if (!settings.start_map.empty())
      loading.require(sim::category::map, settings.start_map, settings.given.at("start_map").location);
  });
  loading.diagnostics.attempt([&] {
    if (player_script.empty()) return;
    const Location where = settings.player_script.empty() ? Location{"scripts/systems"}
                                                          : settings.given.at("player_script").location;
    loading.content.player_behaviour = {loading.use_script(player_script, where)};
    loading.of_players.insert(loading.content.player_behaviour.program);
    require_parameters(loading.content.player_behaviour, where, loading.content);
  });
}

}  // namespace

void Game::succeed(const sim::Rules& at_start, std::uint64_t edition) {
  content->rules = at_start;
  content->rules.retune(settings.rules);
  content->edition = edition;
}

std::vector<std::string> Game::unused_scripts() const {
  std::set<std::string_view> in_use;
  for (const ProgramId id : used_scripts) {
    for (const SourceFile& file : content->program(id).files) in_use.insert(file.path());
  }
  std::vector<std::string> unused;
  for (const auto& program : content->programs) {
    const std::string& path = program->files.front().path();
    if (!program->name.starts_with("lib/") && !in_use.contains(path)) unused.push_back(path);
  }
  return unused;
}

std::string Game::summary() const {
  return counted(content->programs.size(), "script") + ", " + counted(content->maps.size(), "map");
}

std::optional<Game> load_game(const std::string& folder, const Overrides& overrides, Diagnostics& diagnostics,
                              std::set<std::string>* other_files) {
  Game game = draft_game(folder, overrides, diagnostics, other_files);
  return diagnostics.has_errors() ? std::nullopt : std::optional(std::move(game));
}

Game draft_game(const std::string& folder, const Overrides& overrides, Diagnostics& diagnostics,
                std::set<std::string>* other_files) {
  if (std::error_code absent; !std::filesystem::is_directory(folder, absent))
    throw std::runtime_error(folder +
                             " is no folder; name the one that holds the game's config/ and scripts/");
  Game game{load_settings(below(folder, "config/server.json"), overrides, diagnostics)};
  game.content->rules = game.settings.rules;
  Loading loading(*game.content, diagnostics, game.settings.encoding);
  loading.editor = overrides.editor;
  loading.root = overrides.root;
  if (diagnostics.has_errors()) loading.unreadable.insert("setting");
  const auto note_file = [&](const char* name) { return *loading.sources.insert(below(folder, name)).first; };
  load_stats(note_file("config/stats.json"), loading);
  const std::string player_script = load_scripts(folder, game.settings.player_script, loading);
  declare_stored_tables(loading);
  load_personalities(note_file("config/personalities.json"), loading);
  load_statuses(note_file("config/statuses.json"), loading);
  load_projectiles(note_file("config/projectiles.json"), loading);
  load_skills(note_file("config/skills.json"), loading);
  load_items(note_file("config/items.json"), loading);
  load_shops(note_file("config/shops.json"), loading);
  load_npc_kinds(note_file("config/npcs.json"), loading);
  Publisher publisher(loading);
  load_maps(folder, game.settings.start_map, loading, publisher);
  for (const FeatureConfig& config : feature_configs()) config.load(note_file(config.path), loading);
  load_guild_ranks(note_file("config/guild_ranks.json"), loading);
  publish_art(below(folder, "config/art.json"), loading, publisher);
  if (other_files != nullptr) *other_files = loading.other_files;
  load_data(folder, loading, Columns::checked);
  apply_named_settings(game.settings, player_script, loading);
  install_systems(loading);
  check_scripts(loading, Extent::whole_game);
  excuse_unused_parts(loading);
  warn_of_unknown_services(game.settings, loading);
  load_renames(note_file("config/renames.json"), loading);
  load_languages(folder, game.settings.language, loading, publisher);
  for (const auto& program : game.content->programs) {
    for (const SourceFile& file : program->files) loading.sources.insert(file.path());
  }
  warn_of_stray_files(folder, game.settings.data, loading);
  game.used_scripts = std::move(loading.used);
  game.sources = std::move(loading.sources);
  game.unreadable = std::move(loading.unreadable);
  if (!diagnostics.has_errors())
    game.publication = std::make_shared<Publication>(std::move(publisher).finish());
  return game;
}

}  // namespace passerby::content
