#pragma once

#include <filesystem>
#include <map>

#include "runtime/inspection/json.hpp"
#include "script/program.hpp"

namespace passerby::runtime::debugging {

/// A file's path from its game's `scripts/` on. It is the same for the editor, a server and a recording.
std::string key_of_source(const std::string& path);

/// Where a program's statements begin: before the steps that fetch their operands.
struct Outline {
  struct Statement {
    /// Of its own step.
    script::Address address = script::no_address;
    std::uint32_t file = 0;
    std::uint32_t line = 0;
  };

  explicit Outline(std::shared_ptr<const script::Program> its_program);

  std::shared_ptr<const script::Program> program;
  /// By address. Most are none.
  std::vector<Statement> statements;
  /// By file.
  std::vector<std::string> keys;
};

/// The scripts that are being debugged, as the editor knows them.
class Sources {
 public:
  /// With `may_differ`, a file of the game that is not as it was run is not shown in its place.
  Sources(std::filesystem::path game, bool may_differ) : game_(std::move(game)), may_differ_(may_differ) {}

  const Outline& outline_of(const std::shared_ptr<const script::Program>& program);
  /// A file as the editor shows it.
  struct Shown {
    std::string key;
    std::size_t reference = 0;
    /// Null if it is taken to be whichever runs.
    std::shared_ptr<const std::string> text;
  };

  /// From the protocol's `Source`.
  [[nodiscard]] Shown shown_as(const Json& source) const;
  /// In one version of the file, the first line with a statement from the counterpart of that one on.
  [[nodiscard]] std::optional<std::uint32_t> line_in(std::string_view version, const Shown& shown,
                                                     std::uint32_t line) const;
  /// Where the editor is to show a breakpoint. Nothing if no version that is known would stop at it.
  [[nodiscard]] std::optional<std::uint32_t> line_to_show(const Shown& shown, std::uint32_t line) const;

  /// The protocol's `Source`.
  [[nodiscard]] Json describe(const Location& where);
  [[nodiscard]] const std::string& text_of(std::size_t reference) const {
    return *texts_.at(reference - 1).text;
  }

 private:
  std::filesystem::path game_;
  bool may_differ_;
  std::map<const script::Program*, Outline> outlines_;
  /// Those that the editor has been given a reference to.
  std::vector<Shown> texts_;
};

}  // namespace passerby::runtime::debugging
