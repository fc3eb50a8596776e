#include "tools/new_game/new_game.hpp"

#include <fmt/core.h>

#include <array>
#include <fstream>
#include <string_view>

namespace passerby::tools {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

struct TemplateFile {
  std::string_view path;
  std::string_view bytes;
};

constexpr std::array files{
#include <template_files.inc>
};

}  // namespace

void write_new_game(const fs::path& folder) {
  std::error_code cause;
  fs::create_directories(folder, cause);
  if (cause)
    throw std::runtime_error(fmt::format("cannot make the folder {}: {}", folder.string(), cause.message()));
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (!entry.path().filename().string().starts_with('.'))
      throw std::runtime_error(fmt::format("{} is not empty; name a new folder", folder.string()));
  }
  for (const TemplateFile& file : files) {
    const fs::path path = folder / file.path;
    if (fs::exists(path)) continue;
    fs::create_directories(path.parent_path());
    if (!(std::ofstream(path, std::ios::binary) << file.bytes << std::flush))
      throw std::runtime_error("cannot write " + path.string());
  }
}

}  // namespace passerby::tools
