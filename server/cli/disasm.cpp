#include <fmt/core.h>

#include "cli/commands.hpp"
#include "content/game.hpp"
#include "script/disassembler.hpp"
#include "sim/language.hpp"

namespace passerby::cli {

Exit disasm(const std::string& file, const content::Overrides& overrides) {
  Diagnostics diagnostics;
  const std::optional<content::Game> game = content::load_lone_script(file, overrides, diagnostics);
  report(diagnostics, Severity::error);
  if (!game) return Exit::failure;
  fmt::print("{}", script::disassemble(*game->content->programs.front(), sim::language()));
  return Exit::success;
}

}  // namespace passerby::cli
