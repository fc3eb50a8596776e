#pragma once

#include <filesystem>
#include <fstream>
#include <string_view>

namespace passerby::tools {

struct EmbeddedFile {
  /// In a game's folder.
  std::string_view path;
  std::string_view bytes;

  void write_into(const std::filesystem::path& folder) const {
    const std::filesystem::path file = folder / path;
    create_directories(file.parent_path());
    if (!(std::ofstream(file, std::ios::binary) << bytes << std::flush))
      throw std::runtime_error("cannot write " + file.string());
  }
};

}  // namespace passerby::tools
