#include "tools/language_server/project.hpp"

#include "base/unicode.hpp"
#include "content/feature_configs.hpp"
#include "content/game_files.hpp"
#include "content/json_file.hpp"
#include "content/scripts.hpp"
#include "sim/definitions/category.hpp"
#include "sim/definitions/content.hpp"
#include "sim/language.hpp"
#include "tools/game_tests/suite.hpp"
#include "tools/game_tests/test_language.hpp"

namespace passerby::tools::lsp {

namespace {

namespace fs = std::filesystem;
namespace category = sim::category;
using script::Occurrence;

bool is_a_test(const std::string& script) {
  return script.ends_with(".test.npc");
}

std::string place_of(const script::Program& program, script::Site site) {
  return program.files[site.file].path() + ':' + std::to_string(site.offset);
}

/// Equal for occurrences of one thing. Some things are declared again in each file that uses them.
std::string identity_of(const Name& name) {
  const Occurrence& occurrence = *name.occurrence;
  if (occurrence.kind == Occurrence::Kind::saved_variable) return unicode::fold(occurrence.spelling);
  if (occurrence.kind == Occurrence::Kind::own_variable || occurrence.kind == Occurrence::Kind::parameter)
    return name.program->files.front().path() + ' ' + unicode::fold(occurrence.spelling);
  return place_of(*name.program, occurrence.declaration);
}

const char* file_defining(std::string_view wanted) {
  constexpr std::array<std::pair<std::string_view, const char*>, 6> files{
      {{category::item, "config/items.json"},
       {category::shop, "config/shops.json"},
       {category::kind, "config/npcs.json"},
       {category::skill, "config/skills.json"},
       {category::status, "config/statuses.json"},
       {category::projectile, "config/projectiles.json"}}};
  for (const content::FeatureConfig& config : content::feature_configs()) {
    if (config.category == wanted) return config.path;
  }
  const auto* found = std::ranges::find(files, wanted, [](const auto& each) { return each.first; });
  return found == files.end() ? nullptr : found->second;
}

}  // namespace

std::string Project::root_of(const std::string& script) {
  const std::optional<fs::path> scripts = content::scripts_folder_above(script);
  std::error_code absent;
  if (!scripts || !script.ends_with(".npc") || !fs::exists(script, absent)) return script;
  const fs::path game = (*scripts / "..").lexically_normal();
  return fs::is_directory(game / "config", absent) ? game.string() : script;
}

Project::Project(const std::string& root, const content::Buffers& buffers) : root_(root) {
  const content::Overrides overrides{.editor = &buffers};
  Diagnostics diagnostics;
  if (!buffers.contains(root)) {
    game_ = content::draft_game(root, overrides, diagnostics);
    programs_ = load_tests(root, game_, diagnostics, &buffers).programs;
  } else if (is_a_test(root)) {
    read_lone_test(buffers, diagnostics);
  } else {
    game_ = content::draft_lone_script(root, overrides, diagnostics);
  }
  programs_.insert(programs_.begin(), content().programs.begin(), content().programs.end());
  faults_ = diagnostics.sorted();
  language_ = sim::language().with_fields(sim::fields_of(content().stats));
  test_language_ = test_language().with_fields(sim::fields_of(content().stats));
}

void Project::read_lone_test(const content::Buffers& buffers, Diagnostics& diagnostics) {
  content::ScriptReader reader(fs::path(root_).parent_path(), {}, test_language(), content(), &buffers);
  programs_.push_back(reader.read("", root_, diagnostics));
}

const script::InstructionSet& Project::language_of(const std::string& script) const {
  return is_a_test(script) ? test_language_ : language_;
}

std::vector<const script::Program*> Project::programs_with(const std::string& script) const {
  std::vector<const script::Program*> found;
  for (const auto& program : programs_) {
    const auto file = std::ranges::find(program->files, script, &SourceFile::path);
    if (file != program->files.end())
      found.insert(file == program->files.begin() ? found.begin() : found.end(), program.get());
  }
  return found;
}

std::vector<Name> Project::names_at(const std::string& script, std::size_t offset) const {
  std::vector<Name> names;
  for (const script::Program* program : programs_with(script)) {
    for (const Occurrence& each : program->occurrences) {
      if (offset >= each.site.offset && offset <= each.site.offset + each.spelling.size() &&
          program->files[each.site.file].path() == script)
        names.push_back({program, &each});
    }
  }
  return names;
}

std::vector<Name> Project::namesakes_of(const std::vector<Name>& names) const {
  if (names.empty()) return {};
  const std::string word = unicode::fold(names.front().occurrence->spelling);
  std::vector<Name> candidates;
  for (const auto& program : programs_) {
    for (const Occurrence& each : program->occurrences) {
      if (unicode::fold(each.spelling) == word) candidates.push_back({program.get(), &each});
    }
  }
  // A place that two scripts share ties their two things together, and those may have further such places.
  std::set<std::string> identities;
  for (const Name& name : names) identities.insert(identity_of(name));
  std::map<std::string, Name> by_place;
  const auto joins = [&](const Name& name) {
    const std::string place = place_of(*name.program, name.occurrence->site);
    if (!identities.contains(identity_of(name)) && !by_place.contains(place)) return false;
    identities.insert(identity_of(name));
    by_place.emplace(place, name);
    return true;
  };
  while (std::erase_if(candidates, joins) > 0) continue;

  std::vector<Name> all;
  all.reserve(by_place.size());
  for (const auto& [place, name] : by_place) all.push_back(name);
  std::ranges::sort(all, {}, [](const Name& name) {
    return std::pair(name.location().path, name.occurrence->site.offset);
  });
  return all;
}

std::vector<std::string> Project::keys_of(std::string_view wanted) const {
  std::vector<std::string> keys;
  const auto offer = [&](std::string_view its_category, const auto& table) {
    if (its_category != wanted) return;
    for (const auto& [key, value] : table) keys.push_back(key);
  };
  const sim::Content& game = content();
  offer(category::script, game.scripts);
  offer(category::item, game.items);
  offer(category::shop, game.shops);
  offer(category::map, game.maps);
  offer(category::kind, game.npc_kinds);
  offer(category::skill, game.skills);
  offer(wanted, game.table(wanted));
  offer(category::status, game.statuses);
  offer(category::projectile, game.projectiles);
  offer(category::data_file, game.data);
  offer(category::table, game.stored_tables);
  offer(category::index, game.stored_tables);
  for (const auto& [table, indexes] : game.stored_tables) {
    for (const auto& [index, fields] : indexes) {
      if (wanted == category::index) keys.push_back(table + '.' + index);
    }
  }
  return keys;
}

std::optional<Location> Project::definition_of(std::string_view wanted, const std::string& key) const {
  if (const ProgramId* id = wanted == category::script ? sim::find_in(content().scripts, key) : nullptr) {
    const std::vector<SourceFile>& files = content().program(*id).files;
    return files.empty() ? std::nullopt : std::optional(Location{files.front().path()});
  }
  for (const fs::path& map : wanted == category::map ? content::map_files(root_) : content::Paths()) {
    if (map.stem() == key) return Location{map};
  }
  std::optional<Location> found;
  Diagnostics().attempt([&] {
    const char* name = file_defining(wanted);
    const auto file = name == nullptr ? nullptr
                                      : content::JsonFile::read_if_present(content::below(root_, name),
                                                                           game_.settings.encoding);
    if (const auto entry = file ? file->root().member(key) : std::nullopt) found = entry->key_location();
  });
  return found;
}

}  // namespace passerby::tools::lsp
