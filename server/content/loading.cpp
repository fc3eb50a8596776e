#include "content/loading.hpp"

#include <fmt/core.h>

#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "content/feature_configs.hpp"
#include "sim/definitions/category.hpp"
#include "sim/definitions/content.hpp"

namespace passerby::content {
namespace {

namespace category = sim::category;

/// A hopeless game should fail fast.
constexpr std::size_t most_guesses = 500;

/// Also finds a script that was named without its folder, or with its ending.
std::string script_hint(const sim::ByName<ProgramId>& scripts, std::string_view name) {
  if (name.ends_with(".npc")) name.remove_suffix(4);
  for (const auto& [known, id] : scripts) {
    if (known.ends_with("/" + std::string(name)) || name.ends_with("/" + known))
      return Guess(known).consider(known).hint();
  }
  const std::string hint = Guess(name).consider_keys(scripts).hint();
  return hint.empty() ? "; name it by its path below scripts/, without .npc" : hint;
}

}  // namespace

void Loading::require(std::string_view kind, const std::string& name, const Location& where) {
  const auto look_in = [&](const auto& table) {
    if (table.contains(name) || unreadable.contains(kind)) return;
    std::string hint;
    if (++guesses_made_ <= most_guesses)
      hint = kind == category::script ? script_hint(content.scripts, name)
                                      : Guess(name).consider_keys(table).hint();
    throw SourceError(where, fmt::format("unknown {} '{}'{}", kind, unicode::printable(name), hint));
  };
  if (kind == category::script) look_in(content.scripts);
  if (kind == category::item) look_in(content.items);
  if (kind == category::shop) look_in(content.shops);
  if (kind == category::map) look_in(content.maps);
  if (kind == category::kind) look_in(content.npc_kinds);
  if (kind == category::skill) look_in(content.skills);
  if (kind == category::status) look_in(content.statuses);
  if (kind == category::projectile) look_in(content.projectiles);
  if (kind == category::data_file) look_in(content.data);
  if (kind == category::table) look_in(content.stored_tables);
  if (kind == category::data && !unreadable.contains(kind)) require_data(name, where);
  if (kind == category::index) require_index(name, where);
  if (std::ranges::count(feature_configs(), kind, &FeatureConfig::category) > 0) look_in(content.table(kind));
}

void Loading::require_data(const std::string& path, const Location& where) {
  const sim::DataPath walk(content.data, path);
  if (walk.file == nullptr) return require(category::data_file, std::string(walk.key), where);
  if (walk.found == nullptr) {
    Guess guess(++guesses_made_ <= most_guesses ? walk.key : "");
    if (walk.holder->fields() != nullptr) guess.consider_keys(*walk.holder->fields());
    if (walk.holder == &walk.file->value) guess.consider_keys(walk.file->rows_by_key);
    throw SourceError(where, fmt::format("the game's data has no '{}' there{}", unicode::printable(walk.key),
                                         guess.hint()));
  }
  if (const std::string excess = walk.found->excess(); !excess.empty())
    throw SourceError(where, fmt::format("that is too large for one value, since {}; use 'lookup'", excess));
}

void Loading::require_index(const std::string& name, const Location& where) {
  const std::string table = name.substr(0, name.find('.'));
  require(category::table, table, where);
  const auto* indexes = sim::find_in(content.stored_tables, table);
  const std::string index = name.substr(std::min(table.size() + 1, name.size()));
  if (indexes != nullptr && table.size() < name.size() && !indexes->contains(index))
    throw SourceError(where,
                      fmt::format("the table '{}' has no index '{}'{}", table, unicode::printable(index),
                                  Guess(index).consider_keys(*indexes).hint()));
}

void for_each_declaration(Loading& loading, std::string_view directive,
                          const std::function<void(const script::Declaration&, const Location&)>& visit) {
  for (const auto& program : loading.content.programs) {
    for (const script::Declaration& each : program->declarations) {
      if (each.directive == directive)
        loading.diagnostics.attempt([&] { visit(each, program->locate(each.site)); });
    }
  }
}

std::string word_in(const script::Literal& operand, const Location& where) {
  if (operand.text() == nullptr || operand.text()->empty())
    throw SourceError(where,
                      fmt::format("expected a name, and got {}", unicode::printable(operand.spelling())));
  return *operand.text();
}

world::StatId Loading::use_stat(const std::string& name, const Location& where) {
  if (const std::optional<world::StatId> stat = content.find_stat(unicode::fold(name))) return *stat;
  // The game will not load, so any will do.
  if (unreadable.contains("stat")) return world::StatId::max_hp;
  Guess guess(++guesses_made_ <= most_guesses ? name : "");
  for (const world::StatDefinition& stat : content.stats) guess.consider(stat.key);
  throw SourceError(where, fmt::format("unknown stat '{}'{}", unicode::printable(name), guess.hint()));
}

ProgramId Loading::use_script(const std::string& name, const Location& where) {
  require(category::script, name, where);
  const ProgramId id = content.scripts.at(name);
  used.insert(id);
  if (const auto library = libraries.find(id); library != libraries.end()) {
    diagnostics.add_all(library->second);
    libraries.erase(library);
  }
  return id;
}

}  // namespace passerby::content
