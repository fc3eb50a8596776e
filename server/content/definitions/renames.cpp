#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/unicode.hpp"
#include "content/definitions/definitions.hpp"
#include "content/json_file.hpp"
#include "sim/definitions/category.hpp"
#include "sim/language.hpp"

namespace passerby::content {
namespace {

using sim::Renames;

/// One kind of name.
struct NameKind {
  std::string what;
  std::function<bool(const std::string&)> is_defined;
  bool folds_case = false;
};

/// A name that was renamed twice leads straight to the last.
Renames::Table read_renames(const JsonNode& section, const NameKind& kind, Diagnostics& diagnostics) {
  const auto fold = [&](const std::string& name) { return kind.folds_case ? unicode::fold(name) : name; };
  const std::vector<JsonNode> entries = section.members();
  Renames::Table steps;
  for (const JsonNode& entry : entries) {
    const bool retires = entry.value().is_null();
    if (!retires && (!entry.value().is_string() || entry.text().empty()))
      entry.must_be("the new name, or null to retire it");
    steps[fold(entry.key())] = retires ? "" : fold(entry.text());
  }
  Renames::Table table;
  for (const JsonNode& entry : entries) {
    const std::string old = fold(entry.key());
    std::string now = steps.at(old);
    for (std::size_t hops = 0; hops < steps.size() && steps.contains(now); ++hops) now = steps.at(now);
    if (kind.is_defined(old)) {
      diagnostics.error(entry.key_location(),
                        fmt::format("the game still has the {} '{}'", kind.what, unicode::printable(old)));
    } else if (!now.empty() && !kind.is_defined(now)) {
      diagnostics.error(entry.location(),
                        fmt::format("the game has no {} '{}'", kind.what, unicode::printable(now)));
    }
    table[old] = now;
  }
  return table;
}

NameKind variables_of(const std::string& scope, const sim::Content& content) {
  std::set<std::string> declared;
  for (const auto& program : content.programs) {
    for (const script::SharedVariable& variable : program->shared_variables) {
      if (sim::language().scopes()[variable.scope].name == scope) declared.insert(variable.name);
    }
  }
  return {scope + " variable", [declared](const std::string& name) { return declared.contains(name); }, true};
}

template <class Definitions>
NameKind keys_of(const char* what, const Definitions& definitions) {
  return {what, [&definitions](const std::string& name) { return definitions.contains(name); }};
}

void read_section(const JsonNode& section, bool is_game_whole, Loading& loading) {
  sim::Content& content = loading.content;
  Renames& renames = content.renames;
  const auto read = [&](const JsonNode& node, const NameKind& kind) {
    return is_game_whole ? read_renames(node, kind, loading.diagnostics) : Renames::Table();
  };
  const std::string& key = section.key();
  if (key == "items") {
    renames.items = read(section, keys_of("item", content.items));
  } else if (key == "quests") {
    renames.quests = read(section, keys_of("quest", content.table("quest")));
  } else if (key == "maps") {
    renames.maps = read(section, keys_of("map", content.maps));
  } else if (key == "state") {
    for (const JsonNode& item : section.members()) {
      loading.require(sim::category::item, item.key(), item.key_location());
      if (!is_game_whole) continue;
      const world::ItemDefinition& defined = content.items.at(item.key());
      const auto has_field = [&](const std::string& name) {
        return defined.state.contains(name) || defined.texts.contains(name);
      };
      renames.state[item.key()] = read(item, NameKind{"state field", has_field});
    }
  } else if (key == "player" || key == "account" || key == "zone" || key == "world") {
    renames.variables[key] = read(section, variables_of(key, content));
  } else {
    section.unknown_key({"items", "state", "quests", "maps", "player", "account", "zone", "world"});
  }
}

}  // namespace

void load_renames(const std::string& path, Loading& loading) {
  // Whatever could not be read would be taken to be gone.
  const bool is_game_whole = !loading.diagnostics.has_errors();
  loading.diagnostics.attempt([&] {
    const std::unique_ptr<JsonFile> file = JsonFile::read_if_present(path, loading.encoding);
    if (!file) return;
    for (const JsonNode& section : file->root().members())
      loading.diagnostics.attempt([&] { read_section(section, is_game_whole, loading); });
  });
}

}  // namespace passerby::content
