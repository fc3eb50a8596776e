#include <fmt/format.h>

#include <filesystem>

#include "cli/commands.hpp"
#include "store/backup.hpp"

namespace passerby::cli {

Exit restore(const std::string& file, const WorldOptions& options) {
  const store::WorldLocation world = find_world(options);
  const std::string& folder = world.data_folder;
  if (!world.is_in_postgres() && !options.overrides.flags.contains("data") &&
      !std::filesystem::exists(folder))
    throw std::runtime_error("there is no data folder " + folder + "; name one with --data");
  const std::string old_world = store::restore(file, world);
  fmt::print("restored {} into {}\n", file, world.description());
  if (!old_world.empty()) fmt::print("the world that was there is in {}\n", old_world);
  return Exit::success;
}

}  // namespace passerby::cli
