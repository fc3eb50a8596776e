#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "bench/table.hpp"
#include "net/descriptors.hpp"

namespace passerby::bench {
namespace {

struct Options {
  std::string name;
  std::optional<std::size_t> size;
  std::optional<int> seconds;
  int minutes = 20;
  bool json = false;

  [[nodiscard]] Trial applied_to(Trial usual) const {
    return {size.value_or(usual.size), seconds ? std::chrono::seconds(*seconds) : usual.duration};
  }
};

/// At a tenth of the size too, to show how the cost grows.
Outcome carry_out(const Workload& workload, const Options& options) {
  Trial trial = options.applied_to(workload.trial);
  if (!options.size && workload.find_size != nullptr) trial.size = workload.find_size(trial.size);
  fmt::print(stderr, "measuring {}\n", workload.name);
  Figures tenth = workload.measure({trial.size / 10, trial.duration});
  return {workload, workload.measure(trial), std::move(tenth)};
}

Figures as_json(const Outcome& outcome) {
  Figures all = outcome.full;
  all["tenth"] = outcome.tenth;
  return all;
}

Figures report_one(const Workload& workload, const Options& options) {
  const Outcome outcome = carry_out(workload, options);
  print_all_figures(outcome);
  if (!workload.lines.empty()) {
    fmt::print("\n");
    print_table({&outcome, 1});
  }
  return as_json(outcome);
}

Figures report_all(std::span<const Workload> workloads, const Options& options) {
  std::vector<Outcome> outcomes;
  Figures all;
  for (const Workload& workload : workloads) {
    if (!workload.lines.empty())
      all[workload.name] = as_json(outcomes.emplace_back(carry_out(workload, options)));
  }
  print_table(outcomes);
  return all;
}

Figures report(std::span<const Workload> workloads, const Options& options) {
  if (options.name.empty()) return report_all(workloads, options);
  if (options.name == "paths") return report_paths();
  if (options.name == "soak") return report_soak(std::chrono::minutes(options.minutes));
  if (options.name == "capacity") return report_capacity(options.applied_to({500, std::chrono::seconds(8)}));
  if (options.name == "curve") return report_curve(options.applied_to(workloads.front().trial));
  return report_one(*std::ranges::find(workloads, options.name, &Workload::name), options);
}

int run(int count, char** arguments) {
  const std::vector<Workload> workloads = all_workloads();
  std::vector<std::string> names;
  for (const Workload& workload : workloads) names.push_back(workload.name);
  names.insert(names.end(), {"capacity", "curve", "paths", "soak"});

  CLI::App app{"Runs workloads beside their peers.", "./dev bench"};
  Options options;
  CLI::Option* name = app.add_option("NAME", options.name, "One workload; without it, all that have a target")
                          ->check(CLI::IsMember(names));
  app.add_option("--size,--players,--scripts,--projectiles", options.size, "In place of the workload's own")
      ->check(CLI::Range(10, 10'000'000))
      ->needs(name);
  app.add_option("--seconds", options.seconds, "For each measurement")->check(CLI::Range(1, 600));
  app.add_option("--minutes", options.minutes, "For soak")
      ->capture_default_str()
      ->check(CLI::Range(1, 10'000));
  app.add_flag("--json", options.json, "Adds a last line with the figures as one object");
  CLI11_PARSE(app, count, arguments);

  net::allow_most_descriptors();
  Figures figures{{"name", options.name.empty() ? "all" : options.name}};
  figures.update(report(workloads, options));
  if (options.json) fmt::print("{}\n", figures.dump());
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
