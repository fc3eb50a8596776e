#include <unistd.h>

#include "cli/commands.hpp"
#include "tools/language_server/language_server.hpp"

namespace passerby::cli {

Exit serve_editor() {
  return tools::lsp::serve(STDIN_FILENO, stdout) ? Exit::success : Exit::failure;
}

}  // namespace passerby::cli
