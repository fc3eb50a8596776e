#include <fmt/core.h>

#include "bench/peers/peer.hpp"

int main(int count, char** arguments) try {
  if (count != 4) throw std::runtime_error("the arguments are a workload, its size and its seconds");
  const passerby::bench::Trial trial{std::stoul(arguments[2]), std::chrono::seconds(std::stoi(arguments[3]))};
  fmt::print("{}\n", passerby::bench::measure_peer(arguments[1], trial).dump());
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
