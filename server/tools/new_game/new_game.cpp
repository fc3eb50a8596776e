#include "tools/new_game/new_game.hpp"
#include "tools/new_game/embedded_file.hpp"

#include <fmt/core.h>

#include <array>
#include <string_view>

namespace passerby::tools {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

constexpr std::array starter_files{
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
  for (const EmbeddedFile& file : starter_files) {
    if (!fs::exists(folder / file.path)) file.write_into(folder);
  }
  write_editor_files(folder);
}

}  // namespace passerby::tools
