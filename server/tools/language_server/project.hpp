#pragma once

#include "content/game.hpp"
#include "script/assembler/parser.hpp"
#include "script/instruction_set.hpp"

namespace passerby::tools::lsp {

/// A name in one of a project's scripts.
struct Name {
  const script::Program* program;
  const script::Occurrence* occurrence;

  [[nodiscard]] Location location() const { return program->locate(occurrence->site); }
  [[nodiscard]] Location declaration() const { return program->locate(occurrence->declaration); }
  [[nodiscard]] bool is_declaration() const { return occurrence->site == occurrence->declaration; }
};

/// A game, or a lone script, as `passerby check` would read it if the editor saved all that it has open.
class Project {
 public:
  /// The folder of the game that a script is a part of, or else the script itself.
  static std::string root_of(const std::string& script);

  Project(const std::string& root, const content::Buffers& buffers);

  [[nodiscard]] const std::string& root() const { return root_; }
  [[nodiscard]] const std::vector<Diagnostic>& faults() const { return faults_; }
  [[nodiscard]] const sim::Content& content() const { return *game_.content; }
  /// A test's, or any other script's.
  [[nodiscard]] const script::InstructionSet& language_of(const std::string& script) const;
  /// Those that are this file or include it. Its own is the first.
  [[nodiscard]] std::vector<const script::Program*> programs_with(const std::string& script) const;

  /// A word of an included file may mean something else to each script that includes it.
  [[nodiscard]] std::vector<Name> names_at(const std::string& script, std::size_t offset) const;
  /// Each place, once, that would have to change with these.
  [[nodiscard]] std::vector<Name> namesakes_of(const std::vector<Name>& names) const;

  /// The items, the maps or whatever else a `Mention` of the wanted category may name.
  [[nodiscard]] std::vector<std::string> keys_of(std::string_view wanted) const;
  [[nodiscard]] std::optional<Location> definition_of(std::string_view wanted, const std::string& key) const;

 private:
  void read_lone_test(const content::Buffers& buffers, Diagnostics& diagnostics);

  std::string root_;
  content::Game game_;
  std::vector<std::shared_ptr<const script::Program>> programs_;
  std::vector<Diagnostic> faults_;
  script::InstructionSet language_;
  script::InstructionSet test_language_;
};

}  // namespace passerby::tools::lsp
