#include <nlohmann/json.hpp>

#include "base/embed.hpp"
#include "content/settings.hpp"
#include "runtime/files.hpp"
#include "tools/new_game/embedded_file.hpp"
#include "tools/new_game/new_game.hpp"

PASSERBY_EMBED(passerby_extension_code, PASSERBY_EXTENSION);

namespace passerby::tools {
namespace {

using namespace std::string_view_literals;

constexpr std::array editor_files{
#include <editor_files.inc>
};

std::string schema_of_settings() {
  nlohmann::ordered_json schema{{"$schema", "http://json-schema.org/draft-07/schema#"},
                                {"type", "object"},
                                {"additionalProperties", false}};
  for (const content::Setting& setting : content::all_settings()) {
    content::Settings trial;
    nlohmann::ordered_json& entry = schema["properties"][std::string(setting.name)];
    entry["description"] =
        "It must be " + setting.allowed + (setting.is_live ? "." : ". A change needs a restart.");
    entry["type"] = "string";
    if (setting.is_bare) entry["type"] = setting.apply(trial, "true") ? "boolean" : "number";
    if (setting.is_list) entry["type"] = {"array", "string"};
    if (setting.is_object) entry["type"] = "object";
  }
  return schema.dump(2) + '\n';
}

}  // namespace

std::vector<std::string> write_editor_files(const std::filesystem::path& folder) {
  if (!is_directory(folder / "config"))
    throw std::runtime_error(folder.string() + " is no game: it has no config/");
  std::vector<std::string> kept;
  for (const EmbeddedFile& file : editor_files) {
    const std::filesystem::path path = (folder / file.path).lexically_normal();
    const bool is_ours = file.path.starts_with(".passerby/") || file.path.starts_with(".vscode/extensions/");
    if (is_ours || !exists(path)) {
      file.write_into(folder);
    } else if (runtime::read_whole_file(path) != file.bytes) {
      kept.push_back(path);
    }
  }
  EmbeddedFile{".passerby/schemas/server.json", schema_of_settings()}.write_into(folder);
  EmbeddedFile{".vscode/extensions/passerby/extension.js", passerby_extension_code}.write_into(folder);
  return kept;
}

}  // namespace passerby::tools
