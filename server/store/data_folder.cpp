#include "store/data_folder.hpp"

#include <fmt/core.h>
#include <sys/file.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>

#include "base/time_text.hpp"
#include "store/private_files.hpp"
#include "store/store.hpp"

namespace passerby::store {

namespace fs = std::filesystem;

namespace {

constexpr const char* replaced_prefix = "replaced-";

}  // namespace

std::string DataFolder::database_in(const std::string& folder) {
  return fs::path(folder) / "world.db";
}

std::vector<std::string> DataFolder::replaced_worlds_in(const std::string& folder) {
  std::vector<std::string> found;
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, absent)) {
    if (entry.path().filename().string().starts_with(replaced_prefix)) found.push_back(entry.path());
  }
  std::ranges::sort(found);
  return found;
}

DataFolder::DataFolder(const std::string& path)
    : path_(path), database_path_(database_in(path)), lock_path_(fs::path(path) / "lock") {
  try {
    make_private_folder(path);
    lock_.reset(std::fopen(lock_path_.c_str(), "ae"));
    if (!lock_) throw std::system_error(errno, std::generic_category());
  } catch (const std::system_error& error) {
    throw StoreError(fmt::format("cannot write to the data folder {}: {}", path, error.code().message()));
  }
  if (flock(fileno(lock_.get()), LOCK_EX | LOCK_NB) != 0) {
    throw StoreError(fmt::format("another server is using the data folder {}", path));
  }
  make_contents_private();
}

std::string DataFolder::set_world_aside() const {
  const fs::path folder =
      fs::path(path_) / (replaced_prefix + time_for_file_name(std::chrono::system_clock::now()));
  for (const char* ending : {"", "-wal", "-shm"}) {
    const fs::path file = database_path_ + ending;
    if (!fs::exists(file)) continue;
    make_private_folder(folder);
    fs::rename(file, folder / file.filename());
  }
  return fs::exists(folder) ? folder.string() : "";
}

/// The folder itself may be anyone's to read, such as a game's own.
void DataFolder::make_contents_private() const {
  std::vector<std::string> paths = replaced_worlds_in(path_);
  for (const char* name :
       {"lock", "world.db", "world.db-wal", "world.db-shm", "admin.token", "audit.log", "backups"})
    paths.push_back(fs::path(path_) / name);
  for (const std::string& each : paths) {
    try {
      make_private(each);
    } catch (const std::system_error&) {
      // It is another user's. What the server goes on to write is checked again then, and that does fail.
      continue;
    }
  }
}

}  // namespace passerby::store
