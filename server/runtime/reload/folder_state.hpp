#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "content/game_files.hpp"

namespace passerby::runtime {

/// What a game's files looked like at one moment, from outside.
class FolderState {
 public:
  /// A folder that changes too fast to be listed looks empty.
  explicit FolderState(const std::string& game);

  bool operator==(const FolderState& other) const { return stamps_ == other.stamps_; }

  /// Those that are new, or differ.
  [[nodiscard]] std::vector<std::string> files_changed_since(const FolderState& earlier) const;
  [[nodiscard]] const content::Paths& folders() const { return folders_; }

 private:
  /// The inode, the size, and the two times of change.
  using Stamp = std::array<std::int64_t, 6>;

  std::map<std::string, Stamp> stamps_;
  content::Paths folders_;
};

}  // namespace passerby::runtime
