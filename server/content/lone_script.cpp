#include "base/unicode.hpp"
#include "content/data/data_files.hpp"
#include "content/data/stored_tables.hpp"
#include "content/definitions/definitions.hpp"
#include "content/feature_configs.hpp"
#include "content/game.hpp"
#include "content/script_checks.hpp"
#include "content/scripts.hpp"
#include "sim/definitions/category.hpp"
#include "sim/definitions/content.hpp"
#include "sim/language.hpp"

namespace passerby::content {
namespace {

namespace fs = std::filesystem;
namespace category = sim::category;

constexpr TileArea open_field{{-128, -128}, 640, 640};

void make_up(const script::Mention& mention, sim::Content& content) {
  const std::string& name = mention.name;
  if (mention.category == category::item)
    content.items.try_emplace(name, world::ItemDefinition{.key = name, .name = name, .stack = UINT32_MAX});
  for (const FeatureConfig& config : feature_configs()) {
    if (mention.category == config.category) config.make_up(name, content);
  }
  if (mention.category == category::table || mention.category == category::index) {
    const std::size_t dot = name.find('.');
    auto& indexes = content.stored_tables[name.substr(0, dot)];
    if (dot != std::string::npos) indexes.try_emplace(name.substr(dot + 1));
  }
  if (mention.category == category::shop) content.shops.try_emplace(name);
  if (mention.category == category::kind) {
    sim::NpcKind& kind = content.npc_kinds[name];
    kind.name = kind.key = kind.team = name;
  }
  if (mention.category == category::skill)
    content.skills.try_emplace(name, sim::SkillDefinition{.key = name, .cooldown = {name}});
  if (mention.category == category::status) content.statuses.try_emplace(name, world::StatusDefinition{name});
  if (mention.category == category::projectile) content.projectiles.try_emplace(name);
  if (mention.category == category::map) content.maps.try_emplace(name, sim::ZoneMap{world::Terrain({}, {})});
}

/// Loads the scripts that are named, and makes up all else that is.
void supply_mentions(const fs::path& scripts_folder, ScriptReader& reader, Loading& loading) {
  sim::Content& content = loading.content;
  for (std::size_t index = 0; index < content.programs.size(); ++index) {
    const std::shared_ptr<const script::Program> program = content.programs[index];
    for (const script::Mention& mention : program->mentions) {
      const std::string& name = mention.name;
      make_up(mention, content);
      if (mention.category != category::script || content.scripts.contains(name)) continue;
      const fs::path file = (scripts_folder / (name + ".npc")).lexically_normal();
      if (std::error_code absent; fs::exists(file, absent))
        add_script(reader.read(name, file, loading.diagnostics), content);
    }
  }
}

}  // namespace

std::optional<fs::path> scripts_folder_above(const fs::path& file) {
  const fs::path absolute = fs::absolute(file).lexically_normal();
  fs::path as_given = file;
  for (fs::path folder = absolute.parent_path(); folder.has_filename(); folder = folder.parent_path()) {
    as_given /= "..";
    if (folder.filename() == "scripts") return as_given.lexically_normal();
  }
  return std::nullopt;
}

std::optional<Game> load_lone_script(const std::string& path, const Overrides& overrides,
                                     Diagnostics& diagnostics) {
  if (path.ends_with(".test.npc")) throw std::runtime_error(path + " is a test; run it with `passerby test`");
  Game game = draft_lone_script(path, overrides, diagnostics);
  return diagnostics.has_errors() ? std::nullopt : std::optional(std::move(game));
}

Game draft_lone_script(const std::string& path, const Overrides& overrides, Diagnostics& diagnostics) {
  const fs::path file = fs::path(path).lexically_normal();
  const std::optional<fs::path> in_game = scripts_folder_above(file);
  Game game{load_settings(in_game ? below(*in_game, "../config/server.json") : "", overrides, diagnostics)};
  sim::Content& content = *game.content;
  content.rules = game.settings.rules;
  Loading loading(content, diagnostics, game.settings.encoding);
  if (in_game) load_stats(below(*in_game, "../config/stats.json"), loading);

  const fs::path scripts_folder = in_game.value_or(file.parent_path() / ".");
  ScriptReader reader(scripts_folder, loading.encoding, sim::language(), content, overrides.editor);
  const std::string name =
      script_name(fs::absolute(file).lexically_normal(), fs::absolute(scripts_folder).lexically_normal());
  const sim::Behaviour behaviour{add_script(reader.read(name, path, diagnostics), content)};

  content.start = {"empty", squares::centre_of({0, 0})};
  content.maps.emplace(
      content.start.zone,
      sim::ZoneMap{{open_field, {}},
                   {{unicode::printable(file.stem().string()), behaviour, content.start.position}}});
  declare_stored_tables(loading);
  supply_mentions(scripts_folder, reader, loading);
  if (in_game) load_data(below(*in_game, ".."), loading, Columns::unchecked);
  if (in_game) load_personalities(below(*in_game, "../config/personalities.json"), loading);
  check_scripts(loading, Extent::lone_script);
  return game;
}

}  // namespace passerby::content
