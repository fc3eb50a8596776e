#include "tools/map_view/routes.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>

#include "content/numbers.hpp"

namespace passerby::tools {
namespace {

constexpr const char* blanks = " \t";

/// `line` is a part of the file's text.
std::array<Tile, 2> ends_in(std::string_view line, const SourceFile& file) {
  const auto refuse = [&] {
    return SourceError(file.locate(static_cast<std::size_t>(line.data() - file.text().data())),
                       "expected four whole numbers: x0 y0 x1 y1");
  };
  const auto skip_blanks = [&] { line.remove_prefix(std::min(line.find_first_not_of(blanks), line.size())); };
  std::array<std::int64_t, 4> numbers{};
  for (std::int64_t& number : numbers) {
    skip_blanks();
    const std::string_view word = line.substr(0, line.find_first_of(blanks));
    const std::optional<std::int64_t> value = content::parse_number(word, INT64_MIN, INT64_MAX);
    if (!value) throw refuse();
    number = *value;
    line.remove_prefix(word.size());
  }
  skip_blanks();
  if (!line.empty()) throw refuse();
  return {clamped_tile(numbers[0], numbers[1]), clamped_tile(numbers[2], numbers[3])};
}

}  // namespace

std::optional<double> path_length(world::Pathfinder& pathfinder, const world::Terrain& terrain, Tile from,
                                  Tile to) {
  pathfinder.begin(terrain, from, to);
  if (std::int64_t budget = INT64_MAX; pathfinder.advance(budget) != world::Pathfinder::Progress::found)
    return std::nullopt;
  double length = 0;
  for (const Tile corner : pathfinder.corners()) {
    length += std::hypot(corner.x - from.x, corner.y - from.y);
    from = corner;
  }
  return length;
}

std::string measure_routes(const world::Terrain& terrain, const SourceFile& routes) {
  world::Pathfinder pathfinder;
  std::string answers;
  for (std::string_view rest = routes.text(); !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    if (line.find_first_not_of(blanks) == std::string_view::npos) continue;
    const auto [from, to] = ends_in(line, routes);
    const std::optional<double> length = path_length(pathfinder, terrain, from, to);
    answers += length ? fmt::format("{:.5f}\n", *length) : "none\n";
  }
  return answers;
}

}  // namespace passerby::tools
