#include <fmt/core.h>

#include "cli/commands.hpp"
#include "tools/new_game/new_game.hpp"

namespace passerby::cli {

Exit create_game(const std::string& folder, bool only_editor_files) {
  if (only_editor_files) {
    for (const std::string& kept : tools::write_editor_files(folder)) fmt::print("Left {} as it is.\n", kept);
    fmt::print("The editor files in {} are up to date.\n", folder);
    return Exit::success;
  }
  tools::write_new_game(folder);
  fmt::print("Made a game in {0}. Next:\n  passerby test {0}\n  passerby serve {0} --dev\n", folder);
  return Exit::success;
}

}  // namespace passerby::cli
