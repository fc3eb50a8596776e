#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "content/game_files.hpp"

namespace passerby::runtime {

/// What a game's files looked like at one moment, from outside.
class FolderState {
 public:
  /// A folder that changes too fast to be listed looks empty.
  explicit FolderState(const std::string& game, const std::set<std::string>& other_files = {});

  /// Changes to another set of files outside the usual places. Those that are new to it are looked at now.
  void follow(const std::set<std::string>& other_files);
  [[nodiscard]] const std::set<std::string>& other_files() const { return other_files_; }

  bool operator==(const FolderState& other) const { return stamps_ == other.stamps_; }

  /// Those that are new, or differ.
  [[nodiscard]] std::vector<std::string> files_changed_since(const FolderState& earlier) const;
  [[nodiscard]] const content::Paths& folders() const { return folders_; }

 private:
  /// The inode, the size, and the two times of change.
  using Stamp = std::array<std::int64_t, 6>;

  static Stamp stamp_of(const std::string& file);

  std::map<std::string, Stamp> stamps_;
  std::set<std::string> other_files_;
  /// Those of them that are not among the usual ones.
  std::set<std::string> extras_;
  content::Paths folders_;
};

}  // namespace passerby::runtime
