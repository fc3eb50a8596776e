#include <fmt/core.h>

#include "cli/commands.hpp"
#include "store/backup.hpp"

namespace passerby::cli {

Exit migrate(const content::Overrides& overrides) {
  const store::Whereabouts world = find_world(overrides);
  if (!world.is_in_postgres()) {
    fmt::print(stderr, "error: name the PostgreSQL database with --database\n");
    return Exit::wrong_call;
  }
  fmt::print("moved the world into PostgreSQL; its SQLite file is now in {}\n",
             store::move_into_postgres(world));
  return Exit::success;
}

}  // namespace passerby::cli
