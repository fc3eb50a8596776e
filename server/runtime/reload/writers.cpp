#include "runtime/reload/writers.hpp"

#include <fcntl.h>
#include <linux/magic.h>
#include <sys/inotify.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <optional>

namespace passerby::runtime {
namespace {

/// A file can be changed with no close to follow, as by truncate(2).
constexpr std::chrono::seconds longest_pause{60};

/// A read lease is granted only if nobody has the file open for writing. Only its owner may ask.
std::optional<bool> ask_by_lease(const std::string& file) {
  const int descriptor = open(file.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (descriptor < 0) return std::nullopt;
  // Should a writer come while we hold it, the signal that says so must be a harmless one.
  const bool granted =
      fcntl(descriptor, F_SETSIG, SIGURG) == 0 && fcntl(descriptor, F_SETLEASE, F_RDLCK) == 0;
  const bool has_writer = !granted && errno == EAGAIN;
  close(descriptor);
  return granted || has_writer ? std::optional(has_writer) : std::nullopt;
}

/// Network file systems refuse leases with the same error, whoever has the file open.
bool has_reliable_leases(const std::string& file) {
  struct statfs system{};
  if (statfs(file.c_str(), &system) != 0) return false;
  return system.f_type != NFS_SUPER_MAGIC && system.f_type != CIFS_SUPER_MAGIC &&
         system.f_type != SMB2_SUPER_MAGIC;
}

}  // namespace

Writers::Writers() : inotify_(inotify_init1(IN_NONBLOCK | IN_CLOEXEC)) {}

Writers::~Writers() {
  if (inotify_ >= 0) close(inotify_);
}

void Writers::listen(const content::Paths& folders) {
  read_events();
  for (const std::filesystem::path& folder : folders) {
    const int watch =
        inotify_add_watch(inotify_, folder.c_str(), IN_MODIFY | IN_CLOSE_WRITE | IN_MOVE | IN_DELETE);
    if (watch >= 0) folders_[watch] = folder;
  }
  std::erase_if(unfinished_,
                [now = net::Clock::now()](const auto& entry) { return now - entry.second > longest_pause; });
}

bool Writers::is_being_written(const std::string& file) const {
  return (has_reliable_leases(file) ? ask_by_lease(file) : std::nullopt).value_or(unfinished_.contains(file));
}

void Writers::read_events() {
  alignas(inotify_event) std::array<char, 8192> buffer{};
  for (ssize_t size = 0; (size = read(inotify_, buffer.data(), buffer.size())) > 0;) {
    for (const char* next = buffer.data(); next < buffer.data() + size;) {
      const auto& event = *reinterpret_cast<const inotify_event*>(next);
      next += sizeof(inotify_event) + event.len;
      if ((event.mask & IN_Q_OVERFLOW) != 0) unfinished_.clear();
      if ((event.mask & IN_IGNORED) != 0) folders_.erase(event.wd);
      if (event.len == 0 || !folders_.contains(event.wd)) continue;
      const std::string file = folders_.at(event.wd) / static_cast<const char*>(event.name);
      if ((event.mask & IN_MODIFY) != 0) {
        unfinished_[file] = net::Clock::now();
      } else {
        unfinished_.erase(file);
      }
    }
  }
}

}  // namespace passerby::runtime
