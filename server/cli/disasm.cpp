#include <fmt/core.h>

#include "cli/commands.hpp"
#include "content/scripts.hpp"
#include "script/disassembler.hpp"

namespace passerby::cli {

Exit disasm(const std::string& file) {
  Diagnostics diagnostics;
  sim::Content content;
  content::load_script(file, file, content, diagnostics);
  report(diagnostics);
  if (diagnostics.has_errors()) return Exit::failure;
  fmt::print("{}", script::disassemble(content.programs.front(), content.language));
  return Exit::success;
}

}  // namespace passerby::cli
