#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "bench/workloads.hpp"

namespace passerby::bench {

/// One line of the table. The strings without a comment are keys of the workload's figures.
struct Line {
  enum class Bound : bool { at_most, at_least };

  /// For people.
  const char* label;
  const char* ours;
  /// For people. Null if there is no peer.
  const char* peers_name = nullptr;
  const char* peers = nullptr;
  /// For the ratio if there is a peer, and else for our figure.
  std::optional<double> target;
  Bound bound = Bound::at_most;
};

struct Workload {
  std::string name;
  Figures (*measure)(const Trial&);
  Trial trial;
  /// A workload with none is run only by name.
  std::vector<Line> lines;
  /// If set, it finds the size for this machine, starting from the trial's.
  std::size_t (*find_size)(std::size_t usual) = nullptr;
};

std::vector<Workload> all_workloads();

struct Outcome {
  const Workload& workload;
  Figures full;
  Figures tenth;
};

/// In Markdown, as the manual has it.
void print_table(std::span<const Outcome> outcomes);
void print_all_figures(const Outcome& outcome);

}  // namespace passerby::bench
