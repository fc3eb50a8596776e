#include "content/scripts.hpp"

#include <fmt/core.h>

#include <ranges>

#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "script/limits.hpp"
#include "sim/definitions/content.hpp"
#include "sim/language.hpp"

namespace passerby::content {

namespace fs = std::filesystem;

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
                                                          Diagnostics& diagnostics) {
  auto program = std::make_shared<script::Program>();
  diagnostics.attempt([&] {
    const script::ParsedFile parsed = parse_file(path);
    *program = script::assemble(parsed, language_, std::bind_front(&ScriptReader::include, this), diagnostics,
                                editor_ == nullptr ? script::Reader::machine : script::Reader::editor);
  });
  program->name = name;
  return program;
}

script::ParsedFile ScriptReader::parse_file(const std::string& path) const {
  const bool is_open = editor_ != nullptr && editor_->contains(path);
  return script::parse(is_open ? SourceFile(path, editor_->at(path))
                               : SourceFile::read(path, script::limits::file_bytes, encoding_));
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
    return included_.emplace(file, parse_file(file)).first->second;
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

void load_scripts(const fs::path& game, Loading& loading) {
  const fs::path folder = below(game, "scripts");
  const Paths files = script_files(game);
  ScriptReader reader(folder, loading.encoding, sim::language(), loading.content, loading.editor,
                      loading.root);
  std::vector<Diagnostics> faults(files.size());
  for (std::size_t index = 0; index < files.size(); ++index)
    add_script(reader.read(script_name(files[index], folder), files[index], faults[index]), loading.content);

  // Only an includer that is itself reported excuses a file. Two that include each other are both wrong.
  std::set<std::string> excused;
  for (std::size_t index = 0; index < files.size(); ++index) {
    if (reader.is_included(files[index])) continue;
    for (const SourceFile& file : loading.content.programs[index]->files | std::views::drop(1))
      excused.insert(file.path());
  }
  for (std::size_t index = 0; index < files.size(); ++index) {
    if (excused.contains(files[index])) {
      loading.libraries.emplace(static_cast<ProgramId>(index), std::move(faults[index]));
    } else {
      loading.diagnostics.add_all(faults[index]);
    }
  }
}

}  // namespace passerby::content
