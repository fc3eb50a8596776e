#include <fmt/core.h>

#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "cli/commands.hpp"
#include "content/game.hpp"

namespace passerby::cli {

namespace {

/// These are no faults: a script may spawn another by a name that it works out, and a server needs no art.
void print_notes(const content::Game& game) {
  for (const std::string& path : game.unused_scripts())
    fmt::print("note: no map, definition, setting or script names {}\n", unicode::printable(path));
  if (!game.settings.web_client) return;
  for (const std::string& omission : game.publication->omissions)
    fmt::print("note: browsers draw plain shapes, since {}\n", unicode::printable(omission));
}

}  // namespace

void report(const Diagnostics& diagnostics, Severity least) {
  for (const Diagnostic& diagnostic : diagnostics.sorted()) {
    if (diagnostic.severity <= least) fmt::print(stderr, "{}\n", diagnostic.in_full());
  }
}

Exit check(const std::string& folder, const content::Overrides& overrides) {
  Diagnostics diagnostics;
  const std::optional<content::Game> game = content::load_game(folder, overrides, diagnostics);
  report(diagnostics);
  if (game) print_notes(*game);
  const std::vector<Diagnostic> all = diagnostics.sorted();
  const auto errors = all.size() - static_cast<std::size_t>(
                                       std::ranges::count(all, Severity::warning, &Diagnostic::severity));
  const std::string warnings = all.size() == errors ? "" : ", " + counted(all.size() - errors, "warning");
  if (game && errors > 0)
    fmt::print("note: the game starts all the same, without {}\n", counted(errors, "object"));
  fmt::print("{}{}\n", errors == 0 ? "ok: " + game->summary() : "failed: " + counted(errors, "error"),
             warnings);
  return errors == 0 ? Exit::success : Exit::failure;
}

}  // namespace passerby::cli
