#pragma once

#include <cstdio>
#include <memory>
#include <string>

namespace passerby::store {

/// The folder that a server keeps its world in. No other server can use it while this lives.
class DataFolder {
 public:
  /// Makes the folder if need be. Throws `StoreError` if it cannot be written to, or is in use.
  explicit DataFolder(const std::string& path);

  [[nodiscard]] static std::string database_in(const std::string& folder);
  [[nodiscard]] const std::string& database_path() const { return database_path_; }
  [[nodiscard]] const std::string& lock_path() const { return lock_path_; }

 private:
  struct Close {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  std::string database_path_;
  std::string lock_path_;
  std::unique_ptr<std::FILE, Close> lock_;
};

}  // namespace passerby::store
