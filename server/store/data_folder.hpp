#pragma once

#include <cstdio>
#include <memory>
#include <string>
#include <vector>

namespace passerby::store {

/// The folder that a server keeps its world in. No other server can use it while this lives.
class DataFolder {
 public:
  /// Makes the folder if need be, and what is in it private. Throws `StoreError` if it cannot be written to,
  /// or is in use.
  explicit DataFolder(const std::string& path);

  [[nodiscard]] static std::string database_in(const std::string& folder);
  /// The folders that `set_world_aside` has made there, oldest first.
  [[nodiscard]] static std::vector<std::string> replaced_worlds_in(const std::string& folder);

  [[nodiscard]] const std::string& database_path() const { return database_path_; }
  [[nodiscard]] const std::string& lock_path() const { return lock_path_; }

  /// Moves the SQLite files as they are, since they may be damaged. Gives their new folder, if there were
  /// any.
  [[nodiscard]] std::string set_world_aside() const;

 private:
  struct Close {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  void make_contents_private() const;

  std::string path_;
  std::string database_path_;
  std::string lock_path_;
  std::unique_ptr<std::FILE, Close> lock_;
};

}  // namespace passerby::store
