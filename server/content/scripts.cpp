#include "content/scripts.hpp"

#include <fmt/core.h>

#include <ranges>

#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "content/systems.hpp"
#include "script/limits.hpp"
#include "sim/definitions/content.hpp"
#include "sim/language.hpp"

namespace passerby::content {

namespace fs = std::filesystem;

/// Stands in for the players' script in a game that has none. No file has such a name.
constexpr const char* only_systems = ".systems";

std::array<fs::path, 2> places_to_include(const std::string& name, const fs::path& scripts_folder,
                                          const fs::path& includer) {
  const fs::path relative = name.ends_with(".npc") ? name : name + ".npc";
  return {(scripts_folder / relative).lexically_normal(),
          (includer.parent_path() / relative).lexically_normal()};
}

ScriptReader::ScriptReader(fs::path scripts_folder, LegacyEncoding encoding,
                           const script::InstructionSet& language, const sim::Content& game,
                           const Buffers* editor, std::string root)
    : folder_(std::move(scripts_folder)),
      encoding_(std::move(encoding)),
      editor_(editor),
      root_(std::move(root)),
      language_(language.with_fields(sim::fields_of(game.stats))) {}

std::shared_ptr<const script::Program> ScriptReader::read(const std::string& name, const std::string& path,
                                                          Diagnostics& diagnostics, const Paths& companions) {
  auto program = std::make_shared<script::Program>();
  diagnostics.attempt([&] {
    const script::ParsedFile parsed = name == only_systems ? script::parse({path, ""}) : parse_file(path);
    std::vector<const script::ParsedFile*> beside;
    for (const fs::path& file : companions) {
      if (file != path) diagnostics.attempt([&] { beside.push_back(&included_file(file)); });
    }
    *program =
        script::assemble(parsed, language_, std::bind_front(&ScriptReader::include, this), diagnostics,
                         editor_ == nullptr ? script::Reader::machine : script::Reader::editor, beside);
  });
  program->name = name;
  return program;
}

script::ParsedFile ScriptReader::parse_file(const std::string& path) const {
  const bool is_open = editor_ != nullptr && editor_->contains(path);
  return script::parse(is_open ? SourceFile(path, editor_->at(path))
                               : SourceFile::read(path, script::limits::file_bytes, encoding_));
}

const script::ParsedFile& ScriptReader::included_file(const fs::path& file) {
  const auto known = included_.find(file);
  return (known != included_.end() ? known : included_.emplace(file, parse_file(file)).first)->second;
}

const script::ParsedFile& ScriptReader::include(const std::string& name, const Location& at) {
  constexpr std::size_t most_listings = 20;
  const fs::path root = fs::absolute(folder_).lexically_normal();
  for (const fs::path& file :
       places_to_include(name.starts_with('/') ? root_ + name : name, folder_, at.path)) {
    if (const auto known = included_.find(file); known != included_.end()) return known->second;
    std::error_code absent;
    const bool is_outside = *fs::absolute(file).lexically_normal().lexically_relative(root).begin() == "..";
    if (is_outside || !fs::exists(file, absent)) continue;
    return included_file(file);
  }
  Guess guess(name);
  if (++guesses_made_ <= most_listings) {
    for (const fs::path& file : script_files(root / "..")) guess.consider(script_name(file, root));
  }
  throw SourceError(
      at, fmt::format("there is no script '{}' to include{}", unicode::printable(name), guess.hint()));
}

ProgramId add_script(std::shared_ptr<const script::Program> program, sim::Content& content) {
  const auto id = static_cast<ProgramId>(content.programs.size());
  content.scripts.emplace(program->name, id);
  for (const script::Handler& handler : program->handlers) content.handled_events.insert(handler.event);
  content.programs.push_back(std::move(program));
  return id;
}

std::string load_scripts(const fs::path& game, std::string player_script, Loading& loading) {
  const fs::path folder = below(game, "scripts");
  Paths files = script_files(game);
  Paths systems;
  std::ranges::copy_if(files, std::back_inserter(systems),
                       [&](const fs::path& file) { return is_players_part(script_name(file, folder)); });
  if (player_script.empty() && !systems.empty())
    files.push_back(folder / ((player_script = only_systems) + ".npc"));
  ScriptReader reader(folder, loading.encoding, sim::language(), loading.content, loading.editor,
                      loading.root);
  std::vector<Diagnostics> faults(files.size());
  for (std::size_t index = 0; index < files.size(); ++index) {
    const std::string name = script_name(files[index], folder);
    add_script(reader.read(name, files[index], faults[index], name == player_script ? systems : Paths()),
               loading.content);
  }

  // Only an includer that is itself reported excuses a file. Two that include each other are both wrong.
  std::set<std::string> excused;
  for (std::size_t index = 0; index < files.size(); ++index) {
    if (reader.is_included(files[index])) continue;
    for (const SourceFile& file : loading.content.programs[index]->files | std::views::drop(1))
      excused.insert(file.path());
  }
  for (std::size_t index = 0; index < files.size(); ++index) {
    const auto id = static_cast<ProgramId>(index);
    const bool is_excused = excused.contains(files[index]);
    const bool may_be_a_part =
        faults[index].has_errors() && std::ranges::all_of(faults[index].sorted(), [](const Diagnostic& each) {
          return each.needs_an_includer || each.severity == Severity::warning;
        });
    if (may_be_a_part && !is_excused) loading.lone_parts.insert(id);
    if (may_be_a_part || is_excused) {
      loading.libraries.emplace(id, std::move(faults[index]));
    } else {
      loading.diagnostics.add_all(faults[index]);
    }
  }
  return player_script;
}

void excuse_unused_parts(Loading& loading) {
  for (const auto& [id, faults] : loading.libraries) {
    if (!faults.has_errors()) continue;
    // A script that makes the name up as it runs must not find it.
    loading.content.scripts.erase(loading.content.program(id).name);
    if (!loading.lone_parts.contains(id)) continue;
    Diagnostic first = faults.sorted().front();
    loading.diagnostics.warning(first.location,
                                "nothing uses this file, and it cannot stand alone: " + first.message);
  }
}

}  // namespace passerby::content
