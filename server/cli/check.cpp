#include <fmt/core.h>

#include "cli/commands.hpp"
#include "content/game.hpp"

namespace passerby::cli {
namespace {

std::string counted(std::size_t count, const char* noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace

void report(const Diagnostics& diagnostics) {
  for (const Diagnostic& diagnostic : diagnostics.sorted())
    fmt::print(stderr, "{}\n", diagnostic.to_string());
}

Exit check(const std::string& folder, const content::Overrides& overrides) {
  Diagnostics diagnostics;
  const std::optional<content::Game> game = content::load_game(folder, overrides, diagnostics);
  report(diagnostics);
  if (!game) {
    fmt::print("failed: {}\n", counted(diagnostics.count(Severity::error), "error"));
    return Exit::failure;
  }
  fmt::print("ok: {}, {}\n", counted(game->content.programs.size(), "script"),
             counted(game->content.maps.size(), "map"));
  return Exit::success;
}

}  // namespace passerby::cli
