#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <memory>
#include <string>

#include "content/game_files.hpp"
#include "content/loading.hpp"
#include "script/assembler/assembler.hpp"

namespace passerby::content {

/// Where the file that `includer` includes by this name may be. The first that exists is the one.
std::array<std::filesystem::path, 2> places_to_include(const std::string& name,
                                                       const std::filesystem::path& scripts_folder,
                                                       const std::filesystem::path& includer);

/// Assembles files. What they include is read once, however many include it.
class ScriptReader {
 public:
  ScriptReader(std::filesystem::path scripts_folder, LegacyEncoding encoding,
               const script::InstructionSet& language, const sim::Content& game, const Buffers* editor,
               std::string root = "");

  /// A broken file still gives a program, with no code.
  std::shared_ptr<const script::Program> read(const std::string& name, const std::string& path,
                                              Diagnostics& diagnostics,
                                              const std::vector<std::filesystem::path>& companions = {});

  /// Whether any script that was read includes the file.
  [[nodiscard]] bool is_included(const std::string& path) const { return included_.contains(path); }

 private:
  [[nodiscard]] script::ParsedFile parse_file(const std::string& path) const;
  const script::ParsedFile& included_file(const std::filesystem::path& file);
  const script::ParsedFile& include(const std::string& name, const Location& at);

  std::filesystem::path folder_;
  LegacyEncoding encoding_;
  const Buffers* editor_;
  /// As in `Overrides`.
  std::string root_;
  /// With the game's stats.
  script::InstructionSet language_;
  std::map<std::string, script::ParsedFile> included_;
  std::size_t guesses_made_ = 0;
};

ProgramId add_script(std::shared_ptr<const script::Program> program, sim::Content& content);

/// A broken one still gets its name, so that its users are not blamed too. The systems become a part of the
/// players' script, whose name is given back, since one is made up if the game has none.
std::string load_scripts(const std::filesystem::path& game, std::string player_script, Loading& loading);

/// Once all that names scripts is loaded. A file that nothing uses, and that only lacks what an includer
/// would give it, is no error. It is warned of, and cannot be run.
void excuse_unused_parts(Loading& loading);

}  // namespace passerby::content
