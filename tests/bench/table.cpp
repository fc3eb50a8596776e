#include "bench/table.hpp"

#include <fmt/core.h>

#include "bench/meter.hpp"

namespace passerby::bench {
namespace {

std::string shown(double figure) {
  return fmt::format("{}", figure >= 1000 ? std::round(figure) : rounded(figure));
}

void print_row(std::span<const std::string> cells) {
  constexpr std::array widths{8, 36, 7, 26, 6, 13, 7};
  for (std::size_t column = 0; column < widths.size(); ++column)
    fmt::print("| {:<{}} ", cells[column], widths[column]);
  fmt::print("|\n");
}

void print_line(const std::string& name, const Line& line, const Outcome& outcome) {
  const double ours = outcome.full.at(line.ours);
  double judged = ours;
  std::string peer;
  std::string ratio;
  if (line.peers != nullptr) {
    const double peers = outcome.full.at(line.peers);
    judged = ours / peers;
    peer = shown(peers) + ", " + line.peers_name;
    ratio = shown(judged);
  }
  std::string target;
  if (line.target) {
    const bool is_upper = line.bound == Line::Bound::at_most;
    const bool is_met = is_upper ? judged <= *line.target : judged >= *line.target;
    target = fmt::format("{} {}{}", is_upper ? "≤" : "≥", *line.target, is_met ? "" : ", missed");
  }
  print_row(std::array<std::string, 7>{name, line.label, shown(ours), peer, ratio, target,
                                       shown(outcome.tenth.at(line.ours))});
}

}  // namespace

void print_table(std::span<const Outcome> outcomes) {
  print_row(std::array<std::string, 7>{"", "", "Ours", "The peer's", "Ratio", "Target", "A tenth"});
  print_row(std::vector<std::string>(7, "---"));
  for (const Outcome& outcome : outcomes) {
    std::string name = outcome.workload.name;
    for (const Line& line : outcome.workload.lines) print_line(std::exchange(name, ""), line, outcome);
  }
}

void print_all_figures(const Outcome& outcome) {
  fmt::print("{:<36} {:>20} {:>20}\n", outcome.workload.name, "full", "a tenth");
  for (const auto& figure : outcome.full.items())
    fmt::print("{:<36} {:>20} {:>20}\n", figure.key(), figure.value().dump(),
               outcome.tenth[figure.key()].dump());
}

}  // namespace passerby::bench
