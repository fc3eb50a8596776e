#include <fmt/core.h>

#include "cli/commands.hpp"
#include "store/backup.hpp"

namespace passerby::cli {

Exit migrate(const WorldOptions& options) {
  const store::WorldLocation world = configured_world(options);
  if (!world.is_in_postgres()) {
    fmt::print(stderr, "error: name the PostgreSQL database with --database\n");
    return Exit::wrong_call;
  }
  const std::string old_world = store::move_into_postgres(world);
  fmt::print("moved the world into {}; its SQLite file is now in {}\n", world.description(), old_world);
  return Exit::success;
}

}  // namespace passerby::cli
