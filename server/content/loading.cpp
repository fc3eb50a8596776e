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
  if (std::ranges::count(feature_configs(), kind, &FeatureConfig::category) > 0) look_in(content.table(kind));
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
