#include <fmt/format.h>
#include <filesystem>

#include "cli/commands.hpp"
#include "store/sqlite/backup.hpp"

namespace passerby::cli {

Exit restore(const std::string& file, const content::Overrides& overrides) {
  const std::string folder = data_folder(overrides);
  if (!overrides.flags.contains("data") && !std::filesystem::exists(folder))
    throw std::runtime_error("there is no data folder " + folder + "; name one with --data");
  const std::string old_world = store::restore(file, folder);
  fmt::print("restored {} into {}\n", file, folder);
  if (!old_world.empty()) fmt::print("the world that was there is in {}\n", old_world);
  return Exit::success;
}

}  // namespace passerby::cli
