#include "support/paths.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>

namespace passerby::test {

namespace fs = std::filesystem;

fs::path source_dir() {
  return PASSERBY_SOURCE_DIR;
}

std::string built_program(const std::string& name) {
  const char* other_build = std::getenv("BUILD_DIR");
  return fs::path(other_build == nullptr ? PASSERBY_BINARY_DIR : other_build) / name;
}

std::optional<fs::path> corpus_dir() {
  const char* folder = std::getenv("PASSERBY_CORPUS");
  return folder == nullptr ? std::nullopt : std::optional<fs::path>(folder);
}

std::string read_file(const fs::path& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

TempDir::TempDir() {
  std::string pattern = fs::temp_directory_path() / "passerby-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
  root_ = pattern;
}

TempDir::~TempDir() {
  std::error_code ignored;
  fs::remove_all(root_, ignored);
}

void TempDir::write(const std::string& name, const std::string& text) const {
  fs::create_directories((root_ / name).parent_path());
  std::ofstream(root_ / name, std::ios::binary) << text;
}

}  // namespace passerby::test
