#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include "bench/field.hpp"
#include "bench/paths.hpp"
#include "bench/projectiles.hpp"
#include "bench/scripts.hpp"
#include "bench/soak.hpp"

namespace passerby::bench {
namespace {

int run(int count, char** arguments) {
  CLI::App app{"Runs a workload, beside its peer if it has one.", "./dev bench"};
  std::string name = "field";
  std::size_t players = 5000;
  std::size_t scripts = 1000;
  std::size_t projectiles = 50'000;
  int seconds = 20;
  int minutes = 20;
  bool json = false;
  app.add_option("NAME", name, "The workload")
      ->check(CLI::IsMember({"field", "scripts", "paths", "projectiles", "soak"}));
  app.add_option("--players", players, "For field, with twice as many NPCs")
      ->capture_default_str()
      ->check(CLI::Range(10, 9000));
  app.add_option("--scripts", scripts, "For scripts, of 200 lines each")
      ->capture_default_str()
      ->check(CLI::Range(40, 20'000));
  app.add_option("--projectiles", projectiles, "For projectiles, in the air at once")
      ->capture_default_str()
      ->check(CLI::Range(2000, 150'000));
  app.add_option("--seconds", seconds, "For each measurement")
      ->capture_default_str()
      ->check(CLI::Range(3, 600));
  app.add_option("--minutes", minutes, "For soak")->capture_default_str()->check(CLI::Range(1, 10'000));
  app.add_flag("--json", json, "Adds a last line with the figures as one object");
  CLI11_PARSE(app, count, arguments);

  if (name == "paths") return report_paths(json);
  if (name == "soak") return report_soak(std::chrono::minutes(minutes), json);
  const std::map<std::string, std::pair<decltype(&measure_field), std::size_t>> workloads{
      {"field", {measure_field, players}},
      {"scripts", {measure_scripts, scripts}},
      {"projectiles", {measure_projectiles, projectiles}}};
  const auto [measure, size] = workloads.at(name);
  // A tenth of the size too, to show how the cost grows.
  const nlohmann::ordered_json tenth = measure(size / 10, std::chrono::seconds(seconds));
  const nlohmann::ordered_json full = measure(size, std::chrono::seconds(seconds));
  fmt::print("{:<30}{:>10}{:>10}\n", name, "full", "a tenth");
  for (const auto& figure : full.items()) {
    fmt::print("{:<30}{:>10}{:>10}\n", figure.key(), figure.value().dump(), tenth[figure.key()].dump());
  }
  if (json) {
    nlohmann::ordered_json all{{"name", name}};
    all.update(full);
    all["tenth"] = tenth;
    fmt::print("{}\n", all.dump());
  }
  return 0;
}

}  // namespace
}  // namespace passerby::bench

int main(int count, char** arguments) try {
  return passerby::bench::run(count, arguments);
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\n", error.what());
  return 1;
}
