#include "runtime/reload/folder_state.hpp"

#include <sys/stat.h>

namespace passerby::runtime {
namespace {

content::Sources sources_or_none(const std::string& game) try {
  return content::sources_of(game);
} catch (const std::filesystem::filesystem_error&) {
  return {};
}

}  // namespace

FolderState::FolderState(const std::string& game, const std::set<std::string>& other_files) {
  content::Sources sources = sources_or_none(game);
  folders_ = std::move(sources.folders);
  for (const std::filesystem::path& file : sources.files) stamps_[file] = stamp_of(file);
  follow(other_files);
}

void FolderState::follow(const std::set<std::string>& other_files) {
  other_files_ = other_files;
  std::erase_if(extras_, [&](const std::string& file) {
    return !other_files.contains(file) && stamps_.erase(file) > 0;
  });
  for (const std::string& file : other_files) {
    if (stamps_.try_emplace(file, stamp_of(file)).second) extras_.insert(file);
  }
}

FolderState::Stamp FolderState::stamp_of(const std::string& file) {
  struct stat status{};
  stat(file.c_str(), &status);
  return {static_cast<std::int64_t>(status.st_ino),
          status.st_size,
          status.st_mtim.tv_sec,
          status.st_mtim.tv_nsec,
          status.st_ctim.tv_sec,
          status.st_ctim.tv_nsec};
}

std::vector<std::string> FolderState::files_changed_since(const FolderState& earlier) const {
  std::vector<std::string> changed;
  for (const auto& [file, stamp] : stamps_) {
    const auto before = earlier.stamps_.find(file);
    if (before == earlier.stamps_.end() || before->second != stamp) changed.push_back(file);
  }
  return changed;
}

}  // namespace passerby::runtime
