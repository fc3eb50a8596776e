#include "runtime/files.hpp"

#include <fcntl.h>
#include <unistd.h>
#include <fstream>
#include <sstream>
#include <system_error>

#include "store/private_files.hpp"

namespace passerby::runtime {
namespace {

[[noreturn]] void file_failed(const char* verb, const std::string& path, int cause = errno) {
  throw std::system_error(cause, std::generic_category(), std::string("cannot ") + verb + ' ' + path);
}

}  // namespace

std::string read_whole_file(const std::string& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) file_failed("read", path);
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return std::move(bytes).str();
}

PrivateFile::PrivateFile(std::string path, Start start) : path_(std::move(path)) {
  // Another program may have made it, such as one that rotates logs.
  store::make_private(path_);
  descriptor_ =
      open(path_.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | (start == Start::afresh ? O_TRUNC : 0),
           S_IRUSR | S_IWUSR);
  if (descriptor_ < 0) file_failed("write", path_);
}

PrivateFile::~PrivateFile() {
  close(descriptor_);
}

void PrivateFile::append(std::string_view bytes) const {
  const off_t old_size = lseek(descriptor_, 0, SEEK_END);
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno == EINTR) continue;
    if (written < 0) {
      const int cause = errno;
      [[maybe_unused]] const int ignored = ftruncate(descriptor_, old_size);
      file_failed("write", path_, cause);
    }
    bytes.remove_prefix(static_cast<std::size_t>(written));
  }
}

void PrivateFile::sync() const {
  if (fdatasync(descriptor_) != 0) file_failed("write", path_);
}

}  // namespace passerby::runtime
