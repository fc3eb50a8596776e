#include "store/private_files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>
#include <system_error>

namespace passerby::store {
namespace {

[[noreturn]] void cannot(const char* verb, const std::string& path, int cause = errno) {
  throw std::system_error(cause, std::generic_category(), std::string("cannot ") + verb + ' ' + path);
}

/// It never opens a file that exists: to close that would release SQLite's locks on it.
void create_if_absent(const std::string& path) {
  if (access(path.c_str(), F_OK) == 0) return;
  const int made = open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (made < 0) cannot("make", path);
  close(made);
}

void sync_to_disk(const std::string& path) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  const int cause = file < 0 || fsync(file) != 0 ? errno : 0;
  if (file >= 0) close(file);
  if (cause != 0) cannot("write", path, cause);
}

void remove_with_logs(const std::string& path) {
  for (const char* ending : {"", "-wal", "-shm", "-journal"}) unlink((path + ending).c_str());
}

}  // namespace

void make_private(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0 || (status.st_mode & (S_IRWXG | S_IRWXO)) == 0) return;
  // A log may lead to a device, which is not ours to change.
  if (!S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode)) return;
  if (chmod(path.c_str(), status.st_mode & S_IRWXU) == 0 || errno == ENOENT) return;
  // Another user's file, such as a rotated log of root's, reaches us through its group.
  if (errno != EPERM || (status.st_mode & S_IRWXO) != 0) cannot("keep other users out of", path);
}

void make_database_private(const std::string& path) {
  create_if_absent(path);
  // The logs lie beside what a link leads to.
  const std::string file = std::filesystem::canonical(path);
  for (const char* ending : {"", "-wal", "-shm"}) make_private(file + ending);
}

void make_private_folder(const std::string& path) {
  std::error_code cause;
  if (std::filesystem::create_directories(path, cause)) make_private(path);
  if (cause) cannot("make", path, cause.value());
}

void give_to_owner_of(const std::string& folder, const std::string& file) {
  struct stat owner{};
  if (geteuid() != 0 || stat(folder.c_str(), &owner) != 0) return;
  if (lchown(file.c_str(), owner.st_uid, owner.st_gid) != 0) cannot("change the owner of", file);
}

UnfinishedFile::UnfinishedFile(const std::string& name) : name_(name), path_(name + ".partial") {
  remove_with_logs(path_);
  create_if_absent(path_);
}

UnfinishedFile::~UnfinishedFile() {
  remove_with_logs(path_);
}

void UnfinishedFile::finish(const char* ending) const {
  sync_to_disk(path_);
  const std::string name = name_ + ending;
  if (rename(path_.c_str(), name.c_str()) != 0) cannot("write", name);
  sync_to_disk(std::filesystem::absolute(name_).parent_path());
}

}  // namespace passerby::store
