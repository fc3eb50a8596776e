#include <fmt/core.h>

#include "base/spelling.hpp"
#include "cli/commands.hpp"
#include "content/game.hpp"

namespace passerby::cli {

void report(const Diagnostics& diagnostics, Severity least) {
  for (const Diagnostic& diagnostic : diagnostics.sorted()) {
    if (diagnostic.severity <= least) fmt::print(stderr, "{}\n", diagnostic.in_full());
  }
}

Exit check(const std::string& folder, const content::Overrides& overrides) {
  Diagnostics diagnostics;
  const std::optional<content::Game> game = content::load_game(folder, overrides, diagnostics);
  report(diagnostics);
  const std::vector<Diagnostic> all = diagnostics.sorted();
  const auto errors =
      static_cast<std::size_t>(std::ranges::count(all, Severity::error, &Diagnostic::severity));
  const std::string warnings = all.size() == errors ? "" : ", " + counted(all.size() - errors, "warning");
  fmt::print("{}{}\n", game ? "ok: " + game->summary() : "failed: " + counted(errors, "error"), warnings);
  return game ? Exit::success : Exit::failure;
}

}  // namespace passerby::cli
