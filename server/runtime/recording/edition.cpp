#include "runtime/recording/edition.hpp"

#include <filesystem>

#include "runtime/files.hpp"

namespace passerby::runtime {

namespace {

void copy_settings(const content::Settings& settings, google::protobuf::Map<std::string, std::string>& copy) {
  for (const content::Setting& setting : content::all_settings()) {
    const auto given = settings.given.find(setting.name);
    if (given != settings.given.end() && !setting.is_secret)
      copy[std::string(setting.name)] = given->second.value;
  }
}

}  // namespace

recording::Edition copy_game(const content::Game& game, const std::string& folder,
                             const content::Settings& at_start) {
  const auto absolute = [](const std::string& path) {
    return std::filesystem::absolute(path).lexically_normal().string();
  };
  recording::Edition edition;
  edition.set_number(game.content->edition);
  edition.set_folder(absolute(folder));
  for (const std::string& path : game.sources) {
    if (!std::filesystem::exists(path)) continue;
    recording::Edition::File& file = *edition.add_files();
    file.set_path(absolute(path));
    file.set_content(read_whole_file(path));
  }
  copy_settings(game.settings, *edition.mutable_settings());
  copy_settings(at_start, *edition.mutable_settings_at_start());
  return edition;
}

}  // namespace passerby::runtime
