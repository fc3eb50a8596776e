#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace passerby::test {

/// The checkout, which is also the sample game.
std::filesystem::path source_dir();
/// Of this build, or of the one that BUILD_DIR names.
std::string built_program(const std::string& name);

/// Other people's maps and path problems, if PASSERBY_CORPUS names them.
std::optional<std::filesystem::path> corpus_dir();

std::string read_file(const std::filesystem::path& path);

/// A new folder, which is removed with all that it holds.
class TempDir {
 public:
  TempDir();
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;
  ~TempDir();

  [[nodiscard]] std::string path(const std::string& name = "") const { return root_ / name; }

  /// Makes the folders on the way.
  void write(const std::string& name, const std::string& text) const;

 private:
  std::filesystem::path root_;
};

}  // namespace passerby::test
