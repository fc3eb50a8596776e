#include "store/data_folder.hpp"

#include <fmt/core.h>
#include <sys/file.h>

#include <cerrno>
#include <filesystem>

#include "store/store.hpp"

namespace passerby::store {

namespace fs = std::filesystem;

std::string DataFolder::database_in(const std::string& folder) {
  return fs::path(folder) / "world.db";
}

DataFolder::DataFolder(const std::string& path)
    : database_path_(database_in(path)), lock_path_(fs::path(path) / "lock") {
  std::error_code cause;
  // It holds password hashes.
  if (fs::create_directories(path, cause)) fs::permissions(path, fs::perms::owner_all, cause);
  if (!cause) {
    lock_.reset(std::fopen(lock_path_.c_str(), "ae"));
    if (!lock_) cause = {errno, std::generic_category()};
  }
  if (cause) throw StoreError(fmt::format("cannot write to the data folder {}: {}", path, cause.message()));
  if (flock(fileno(lock_.get()), LOCK_EX | LOCK_NB) != 0) {
    throw StoreError(fmt::format("another server is using the data folder {}", path));
  }
}

}  // namespace passerby::store
