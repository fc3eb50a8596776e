#include "content/settings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <nlohmann/json.hpp>

#include "content/json_file.hpp"

namespace passerby::content {
namespace {

void apply_member(const std::vector<Setting>& table, const JsonNode& node, Settings& settings) {
  const auto setting = std::ranges::find(table, node.key(), &Setting::name);
  if (setting == table.end()) {
    std::string names;
    for (const Setting& each : table) names.append(names.empty() ? "" : ", ").append(each.name);
    node.unknown_key(names);
  }
  const nlohmann::json& value = node.value();
  const bool right_type = setting->is_number ? value.is_number() : value.is_string();
  if (!right_type || !setting->apply(settings, setting->is_number ? value.dump() : node.text())) {
    node.must_be(setting->is_number ? setting->allowed : "a string: " + setting->allowed);
  }
  if (node.key() == "start_map") settings.start_map_location = node.location();
}

}  // namespace

std::string Setting::variable() const {
  std::string spelling = "PASSERBY_" + std::string(name);
  for (char& letter : spelling) letter = static_cast<char>(std::toupper(letter));
  return spelling;
}

Overrides Overrides::from_environment() {
  Overrides overrides;
  for (const Setting& setting : all_settings()) {
    if (const char* value = std::getenv(setting.variable().c_str()))
      overrides.environment[setting.variable()] = value;
  }
  return overrides;
}

Settings load_settings(const std::string& path, const Overrides& overrides, Diagnostics& diagnostics) {
  const std::vector<Setting> table = all_settings();
  Settings settings{.start_map_location = {path}};
  diagnostics.attempt([&] {
    const std::unique_ptr<JsonFile> file = JsonFile::read_if_present(path);
    if (!file) return;
    for (const JsonNode& node : file->root().members())
      diagnostics.attempt([&] { apply_member(table, node, settings); });
  });

  for (const Setting& setting : table) {
    const auto flag = overrides.flags.find(setting.name);
    const auto variable = overrides.environment.find(setting.variable());
    const bool by_flag = flag != overrides.flags.end();
    if (!by_flag && variable == overrides.environment.end()) continue;
    const auto& [source, value] = by_flag ? *flag : *variable;
    if (!setting.apply(settings, value))
      throw std::runtime_error(fmt::format("{} must be {}", source, setting.allowed));
  }
  return settings;
}

}  // namespace passerby::content
