#include "runtime/recording/edition.hpp"

#include <filesystem>

#include "runtime/files.hpp"

namespace passerby::runtime {

recording::Edition copy_game(const content::Game& game, const std::string& folder) {
  const auto absolute = [](const std::string& path) {
    return std::filesystem::absolute(path).lexically_normal().string();
  };
  recording::Edition edition;
  edition.set_folder(absolute(folder));
  for (const std::string& path : game.sources) {
    if (!std::filesystem::exists(path)) continue;
    recording::Edition::File& file = *edition.add_files();
    file.set_path(absolute(path));
    file.set_content(read_whole_file(path));
  }
  for (const content::Setting& setting : content::all_settings()) {
    const auto given = game.settings.given.find(setting.name);
    if (given != game.settings.given.end() && !setting.is_secret)
      (*edition.mutable_settings())[std::string(setting.name)] = given->second.value;
  }
  return edition;
}

}  // namespace passerby::runtime
