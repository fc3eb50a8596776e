#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "script/assembler/symbols.hpp"
#include "script/instruction_set.hpp"

namespace passerby::script {

/// Gathers the handlers of a script's files, and makes of them one `Handler` for each event.
class Handlers {
 public:
  /// What a file says of the handlers in the files that it includes.
  enum class Stance : bool { extends, overrides };

  Handlers(const InstructionSet& set, const Symbols& symbols, Program& program)
      : set_(set), symbols_(symbols), program_(program) {}

  void note_include(std::uint32_t includer, std::uint32_t included) {
    includes_[includer].push_back(included);
  }
  /// It runs beside the script, which has no say in its handlers.
  void note_companion(std::uint32_t file) { companions_.push_back(file); }
  /// Of all files, before they are settled.
  [[nodiscard]] std::vector<Handler> all() const;
  /// Files' handlers run in the order of these calls.
  void note_end_of(std::uint32_t file) { ranks_.emplace(file, ranks_.size()); }

  /// Its entry is a label. `name` is what its directive's first operand says. Both throw `SourceError`.
  void add(Handler handler, const std::string& name);
  void add(Stance stance, const std::string& name, Site site);

  /// Decides which of them run, and lists them in the program.
  void settle(Diagnostics& diagnostics);
  /// Gives each its address, and appends the code that starts several.
  void link(const std::vector<Address>& addresses);

 private:
  struct Group {
    std::string name;
    std::vector<Handler> members;
  };

  struct Said {
    Stance stance;
    Site site;
    /// The file has a handler of that name itself, so it means no other.
    bool has_own = false;
    bool has_effect = false;
  };

  void settle(Group& group, Diagnostics& diagnostics);
  void warn_of_idle_stances(Diagnostics& diagnostics);
  /// Directly or not, without following the includes of `dead_ends`.
  [[nodiscard]] std::vector<bool> included_by(std::uint32_t file,
                                              const std::set<std::uint32_t>& dead_ends = {}) const;
  void append(Instruction step, Site site);

  const InstructionSet& set_;
  const Symbols& symbols_;
  Program& program_;
  std::map<std::uint32_t, std::vector<std::uint32_t>> includes_;
  std::vector<std::uint32_t> companions_;
  std::map<std::uint32_t, std::size_t> ranks_;
  /// One for each event, in the order that they were first declared.
  std::vector<Group> groups_;
  std::map<std::string, std::size_t> group_of_event_;
  /// By name, then by file.
  std::map<std::string, std::map<std::uint32_t, Said>> stances_;
};

}  // namespace passerby::script
