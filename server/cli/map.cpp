#include <fmt/core.h>

#include "cli/commands.hpp"
#include "tools/map_view/map_view.hpp"
#include "tools/map_view/routes.hpp"

namespace passerby::cli {
namespace {

constexpr std::size_t most_route_bytes = std::size_t{64} << 20;

std::string answer(const content::LoneMap& lone, const MapOptions& options) {
  if (!options.routes) return options.json ? tools::map_as_json(lone) : tools::map_as_text(lone);
  return tools::measure_routes(lone.terrain, SourceFile::read(*options.routes, most_route_bytes));
}

}  // namespace

Exit show_map(const MapOptions& options, const content::Overrides& overrides) {
  Diagnostics diagnostics;
  if (const std::optional<content::LoneMap> lone =
          content::LoneMap::read(options.file, overrides, diagnostics))
    diagnostics.attempt([&] { fmt::print("{}", answer(*lone, options)); });
  report(diagnostics);
  return diagnostics.has_errors() ? Exit::failure : Exit::success;
}

}  // namespace passerby::cli
