#include <fmt/format.h>

#include <map>
#include <set>

#include "bench/builtins/proving_ground.hpp"
#include "bench/workloads.hpp"
#include "sim/language.hpp"

namespace passerby::bench {
namespace {

constexpr std::int64_t least_budget = 1000;
constexpr std::size_t slowest_listed = 10;

struct Worst {
  Seconds tick{};
  const Case* of = nullptr;
};

/// The first case of `add` is its example as it stands.
Seconds time_of_add(ProvingGround& ground) {
  const auto index = static_cast<std::size_t>(std::ranges::find(ground.cases(), "add", &Case::subject) -
                                              ground.cases().begin());
  std::vector<double> times(5);
  for (double& time : times) time = ground.try_out(index).tick.count();
  return Seconds(median_of(times));
}

}  // namespace

Figures measure_builtins(const Trial& trial) {
  const std::int64_t budget = std::max(static_cast<std::int64_t>(trial.size), least_budget);
  std::vector<Sample> samples = make_samples(ProvingGround::shrink_for(budget));
  std::vector<Case> cases = derive_cases(sim::language(), samples);
  std::ranges::copy(contrived_cases(), std::back_inserter(cases));
  ProvingGround ground(budget, std::move(cases), std::move(samples));

  const std::vector<std::string> subjects = subjects_of(sim::language());
  std::set<std::string> uncovered(subjects.begin(), subjects.end());
  // It works only while a client's command waits, and no case has one.
  uncovered.erase("amend");
  std::map<std::string, Worst> by_subject;
  for (std::size_t index = 0; index < ground.cases().size(); ++index) {
    const Case& each = ground.cases()[index];
    Worst& worst = by_subject[each.subject];
    const auto [tick, works] = ground.try_out(index, worst.tick);
    if (works) uncovered.erase(each.subject);
    if (worst.of == nullptr || tick > worst.tick) worst = {tick, &each};
  }
  if (!uncovered.empty())
    throw std::runtime_error(
        fmt::format("no case of these ran without a fault: {}", fmt::join(uncovered, ", ")));

  std::vector<Worst> ranking;
  ranking.reserve(by_subject.size());
  for (const auto& [subject, worst] : by_subject) ranking.push_back(worst);
  std::ranges::sort(ranking, std::greater(), &Worst::tick);
  const Seconds add = time_of_add(ground);
  Figures slowest;
  for (const Worst& each : std::span(ranking).first(slowest_listed))
    slowest[each.of->subject] = rounded(each.tick / add);
  const Worst& worst = ranking.front();
  return {{"budget", budget},
          {"builtins", subjects.size()},
          {"cases", ground.cases().size()},
          {"add_ms", rounded(add.count() * 1000)},
          {"median_ms", rounded(ranking[ranking.size() / 2].tick.count() * 1000)},
          {"worst_ms", rounded(worst.tick.count() * 1000)},
          {"worst_case", worst.of->body.empty() ? worst.of->earlier : worst.of->body},
          {"slowest", slowest},
          {"ratio", rounded(worst.tick / add)}};
}

}  // namespace passerby::bench
