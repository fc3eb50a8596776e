#include "content/settings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>

#include "base/unicode.hpp"
#include "content/json_file.hpp"

namespace passerby::content {
namespace {

/// Nothing if the value is of the wrong type.
std::optional<std::string> text_for(const Setting& setting, const nlohmann::json& value) {
  if (setting.is_bare)
    return value.is_number() || value.is_boolean() ? std::optional(value.dump()) : std::nullopt;
  if (setting.is_object) return value.dump();
  if (value.is_string()) return value.get<std::string>();
  if (!setting.is_list || !value.is_array() ||
      !std::ranges::all_of(value, [](const nlohmann::json& each) { return each.is_string(); }))
    return std::nullopt;
  return fmt::to_string(fmt::join(value.get<std::vector<std::string>>(), ","));
}

/// The file holds secrets, and a fault is shown to more people than may read it.
Location without_source(Location location) {
  location.text.reset();
  return location;
}

void apply_member(const std::vector<Setting>& table, const JsonNode& node, Settings& settings) {
  const auto setting = std::ranges::find(table, node.key(), &Setting::name);
  if (setting == table.end()) {
    std::vector<std::string_view> names;
    for (const Setting& each : table) names.push_back(each.name);
    node.unknown_key(names);
  }
  const std::optional<std::string> text = text_for(*setting, node.value());
  if (!text || !setting->apply(settings, *text))
    node.must_be(setting->is_bare || setting->is_list || setting->is_object
                     ? setting->allowed
                     : "a string: " + setting->allowed);
  settings.given[setting->name] = {*text, without_source(node.location())};
}

void warn_of_idle_prewarming(const Settings& settings, Diagnostics& diagnostics) {
  const sim::Rules& rules = settings.rules;
  for (const auto& [kind, quota] :
       {std::pair{"npcs", rules.npcs}, {"items", rules.items}, {"fibers", rules.fibers}}) {
    const auto given = settings.given.find(fmt::format("prewarm_{}", kind));
    if (given != settings.given.end() && quota.prewarmed > quota.most)
      diagnostics.warning(given->second.location,
                          fmt::format("only {} are made ready, which is max_{}", quota.most, kind));
  }
}

/// The file may itself be in the encoding that it names, so that one setting is picked out of its bytes.
LegacyEncoding encoding_for(const std::string& path, const Overrides& overrides) {
  if (const auto variable = overrides.environment.find("PASSERBY_ENCODING");
      variable != overrides.environment.end())
    return LegacyEncoding::named(variable->second).value_or(LegacyEncoding());
  std::error_code absent;
  std::ifstream file;
  if (std::filesystem::is_regular_file(path, absent)) file.open(path, std::ios::binary);
  std::string key;
  for (std::string line; std::getline(file, line);) {
    std::istringstream pieces(line.find("//") < line.find('"') ? "" : line);
    for (std::string piece; std::getline(pieces, piece, '"'); key = piece) {
      if (key == "encoding" && unicode::trimmed(piece) == ":" && std::getline(pieces, piece, '"'))
        return LegacyEncoding::named(piece).value_or(LegacyEncoding());
    }
  }
  return {};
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
  Settings settings;
  Diagnostics of_file;
  of_file.attempt([&] {
    const std::unique_ptr<JsonFile> file = JsonFile::read_if_present(path, encoding_for(path, overrides));
    if (!file) return;
    for (const JsonNode& node : file->root().members())
      of_file.attempt([&] { apply_member(table, node, settings); });
  });
  for (const Diagnostic& fault : of_file.sorted())
    diagnostics.error(without_source(fault.location), fault.message);

  for (const Setting& setting : table) {
    const auto flag = overrides.flags.find(setting.name);
    const auto variable = overrides.environment.find(setting.variable());
    const bool by_flag = flag != overrides.flags.end();
    if (!by_flag && variable == overrides.environment.end()) continue;
    const auto& [source, value] = by_flag ? *flag : *variable;
    if (!setting.apply(settings, value))
      throw std::runtime_error(fmt::format("{} must be {}", source, setting.allowed));
    settings.given[setting.name] = {value, {path}};
  }
  warn_of_idle_prewarming(settings, diagnostics);
  if (settings.tls_certificate.empty() != settings.tls_key.empty())
    diagnostics.error(settings.given.at(settings.tls_key.empty() ? "tls_certificate" : "tls_key").location,
                      "TLS needs both tls_certificate and tls_key");
  return settings;
}

std::vector<std::string_view> changes_needing_restart(const Settings& running, const Settings& loaded) {
  std::vector<std::string_view> names;
  for (const Setting& setting : all_settings()) {
    const auto value_in = [&](const Settings& settings) {
      const auto given = settings.given.find(setting.name);
      return given == settings.given.end() ? std::nullopt : std::optional(given->second.value);
    };
    if (!setting.is_live && value_in(running) != value_in(loaded)) names.push_back(setting.name);
  }
  return names;
}

}  // namespace passerby::content
