#include "content/systems.hpp"

#include <fmt/core.h>

#include "content/behaviours.hpp"

namespace passerby::content {
namespace {

constexpr std::string_view systems_folder = "systems/";

/// Empty unless the script is that file of a system's folder.
std::string_view system_with(std::string_view script, std::string_view part) {
  if (!script.starts_with(systems_folder)) return {};
  script.remove_prefix(systems_folder.size());
  const std::size_t slash = script.find('/');
  return slash != std::string_view::npos && script.substr(slash + 1) == part ? script.substr(0, slash) : "";
}

void check_api_names(const script::Program& program, sim::ByName<Location>& taken, Diagnostics& diagnostics) {
  for (const script::Handler& handler : program.handlers) {
    if (!handler.event.starts_with(".api ")) continue;
    const auto [first, is_new] = taken.try_emplace(handler.event, program.locate(handler.site));
    if (!is_new)
      diagnostics.error(program.locate(handler.site),
                        fmt::format("the system at {} has this name too", first->second.to_string()));
  }
}

}  // namespace

bool is_players_part(std::string_view script) {
  return (script.starts_with(systems_folder) && std::ranges::count(script, '/') == 1) ||
         !system_with(script, "player").empty();
}

void install_systems(Loading& loading) {
  sim::Content& content = loading.content;
  sim::ByName<Location> api_names;
  std::vector<sim::Placement> objects;
  for (const auto& [name, id] : content.scripts) {
    const script::Program& program = content.program(id);
    if (is_players_part(name) && program.main)
      loading.diagnostics.warning(
          program.locate(*program.main),
          "this never runs, since a system has only handlers for a player; use '.on arrive'");
    const std::string_view system = system_with(name, "world");
    if (system.empty()) continue;
    loading.diagnostics.attempt([&, &script = name] {
      const Location where{program.files.empty() ? script : program.files.front().path()};
      const sim::Behaviour behaviour{loading.use_script(script, where)};
      require_parameters(behaviour, where, content);
      objects.push_back({std::string(system), behaviour, content.start.position, sim::Role::system});
    });
    check_api_names(program, api_names, loading.diagnostics);
  }
  const auto start = content.maps.find(content.start.zone);
  if (start == content.maps.end()) return;
  std::vector<sim::Placement>& placements = start->second.placements;
  const bool ends_with_its_own = !placements.empty() && placements.back().role == sim::Role::zone;
  placements.insert(placements.end() - (ends_with_its_own ? 1 : 0), objects.begin(), objects.end());
}

}  // namespace passerby::content
