#include <fmt/core.h>

#include "bench/workloads.hpp"
#include "support/process.hpp"

namespace passerby::bench {
namespace {

constexpr const char* chart = R"(
set terminal svg size 720,400 font "sans-serif,13" background "white"
set xlabel "Players, with twice as many NPCs"
set ylabel "ms of CPU for a tick"
set xrange [0:*]
set yrange [0:*]
set offsets 0, 0, 5, 0
set key left top reverse Left at graph 0.02, 0.72
set grid linecolor "gray"
set border 3
set tics nomirror
plot $ticks using 1:2 title "Passerby" with linespoints linewidth 2 pointtype 7 linecolor "#1f5fbf", \
     $ticks using 1:3 title "The socket floor" with linespoints linewidth 2 pointtype 6 linecolor "#777777", \
     50 title "One core at 20 Hz" dashtype 2 linecolor "#b03030"
)";

}  // namespace

Figures report_curve(const Trial& trial) {
  Figures figures;
  std::string rows;
  fmt::print("{:>8}{:>10}{:>10}{:>10}{:>11}{:>8}\n", "players", "ours, ms", "floor, ms", "ticks/s",
             "median, ms", "p99, ms");
  for (const std::size_t tenths : {1, 2, 4, 6, 8, 10}) {
    const Figures& point =
        figures["points"].emplace_back(measure_field({trial.size * tenths / 10, trial.duration}));
    const auto at = [&](const char* key) { return point.at(key).dump(); };
    const std::string row = fmt::format("{:>8}{:>10}{:>10}{:>10}{:>11}{:>8}\n", at("players"),
                                        at("cpu_ms_per_tick"), at("floor_cpu_ms_per_tick"),
                                        at("ticks_per_second"), at("median_delay_ms"), at("p99_delay_ms"));
    fmt::print("{}", row);
    rows += row;
  }
  const std::string picture = test::built_program("tick-cost.svg");
  const test::TempDir folder;
  folder.write("chart", fmt::format("$ticks << END\n{}END\nset output '{}'{}", rows, picture, chart));
  if (const test::Result drawn = test::run_program({"gnuplot", folder.path("chart")}); drawn.status != 0)
    throw std::runtime_error(drawn.err);
  fmt::print("drew {}\n", picture);
  return figures;
}

}  // namespace passerby::bench
