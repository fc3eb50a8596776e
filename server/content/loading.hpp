#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include "base/diagnostic.hpp"
#include "base/encoding.hpp"
#include "content/settings.hpp"
#include "sim/definitions/content.hpp"

namespace passerby::content {

/// A game that is being loaded, and what its parts need to know of each other.
class Loading {
 public:
  Loading(sim::Content& game, Diagnostics& faults, LegacyEncoding legacy)
      : content(game), diagnostics(faults), encoding(std::move(legacy)) {}

  sim::Content& content;
  Diagnostics& diagnostics;
  LegacyEncoding encoding;
  const Buffers* editor = nullptr;
  /// As in `Overrides`.
  std::string root;

  /// The `Mention` categories whose file could not be read. Names of these are not called unknown.
  std::set<std::string_view> unreadable;
  /// The scripts that other scripts include, with the errors that each has when it stands alone. Those
  /// count only if it is also used by itself.
  std::map<ProgramId, Diagnostics> libraries;
  /// Those of them that no script includes, and that would have no error if the right one did.
  std::set<ProgramId> lone_parts;
  /// The scripts whose `self` is a player, or may be.
  std::set<ProgramId> of_players;
  /// Those that something names.
  std::set<ProgramId> used;
  /// The tilesets, templates and images that the game names.
  std::set<std::string> other_files;
  /// For `Game::sources`.
  std::set<std::string> sources;

  /// Each throws `SourceError`, with a guess at what was meant, if the game has no such thing.
  void require(std::string_view kind, const std::string& name, const Location& where);
  ProgramId use_script(const std::string& name, const Location& where);
  world::StatId use_stat(const std::string& name, const Location& where);

 private:
  void require_data(const std::string& path, const Location& where);
  void require_index(const std::string& name, const Location& where);

  std::size_t guesses_made_ = 0;
};

/// In all scripts. `visit` may throw `SourceError`.
void for_each_declaration(Loading& loading, std::string_view directive,
                          const std::function<void(const script::Declaration&, const Location&)>& visit);
/// For one of its operands. Throws `SourceError` unless it is a word, or a string that is not empty.
std::string word_in(const script::Literal& operand, const Location& where);

}  // namespace passerby::content
