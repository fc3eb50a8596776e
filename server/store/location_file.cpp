#include "store/location_file.hpp"

#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "store/private_files.hpp"

namespace passerby::store {

std::string LocationFile::path_in(const std::string& data_folder) {
  return std::filesystem::path(data_folder) / "whereabouts";
}

std::optional<LocationFile> LocationFile::read(const std::string& data_folder) {
  const std::string path = path_in(data_folder);
  std::ifstream file(path);
  if (!file && (errno == ENOENT || errno == ENOTDIR)) return std::nullopt;
  if (!file) throw std::system_error(errno, std::generic_category(), "cannot read " + path);
  try {
    const auto note = nlohmann::json::parse(file);
    return LocationFile{note.at("game").get<std::string>(), note.at("database").get<std::string>()};
  } catch (const nlohmann::json::exception&) {
    throw std::runtime_error(path + " is damaged; make sure where the world is, and delete that file");
  }
}

void LocationFile::write(const std::string& data_folder) const {
  if (read(data_folder) == *this) return;
  const nlohmann::json note{{"game", game}, {"database", database}};
  const UnfinishedFile unfinished(path_in(data_folder));
  std::ofstream file(unfinished.path());
  file << note.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) << '\n';
  if (!file.flush())
    throw std::system_error(errno, std::generic_category(), "cannot write " + unfinished.path());
  give_to_owner_of(data_folder, unfinished.path());
  unfinished.finish();
}

}  // namespace passerby::store
