#include "runtime/inspection/profiler.hpp"

#include <algorithm>
#include <utility>

#include "runtime/inspection/source_line.hpp"

namespace passerby::runtime {
namespace {

constexpr std::chrono::seconds profile_period{10};
constexpr std::size_t most_profiled_lines = 25;

}  // namespace

Profile Profiler::report() {
  wanted_ = rate_.covering(profile_period);
  return last_period_ ? *last_period_ : sum_up();
}

bool Profiler::begin_tick() {
  if (wanted_.count == 0 || measured_ == rate_.covering(profile_period)) {
    last_period_ = wanted_.count == 0 ? std::nullopt : std::optional(sum_up());
    tallies_.clear();
    measured_ = {};
  }
  if (wanted_.count == 0) return false;
  --wanted_.count;
  ++measured_.count;
  return true;
}

void Profiler::on_start(const script::Fiber& fiber, const script::Subject& /*subject*/) {
  running_ =
      &tallies_.try_emplace(fiber.image->shared_program(), fiber.image->program().code.size()).first->second;
  current_ = nullptr;
}

void Profiler::on_step(script::Address address, std::int64_t spent) {
  if (current_ != nullptr) current_->cost += spent - spent_before_;
  spent_before_ = spent;
  current_ = &(*running_)[address];
  ++current_->times;
}

void Profiler::on_stop(script::Stop /*stop*/, std::int64_t spent) {
  current_->cost += spent - spent_before_;
}

Profile Profiler::sum_up() const {
  Profile profile{measured_};
  // By name, so that a routine that many scripts include counts as one.
  std::map<std::string, Profile::Line> lines;
  for (const auto& [program, tallies] : tallies_) {
    for (script::Address address = 0; address < tallies.size(); ++address) {
      if (tallies[address].cost == 0) continue;
      const Location where = program->locate(address);
      Profile::Line& line = lines[line_name(where)];
      if (line.name.empty()) line = {line_name(where), statement_at(where)};
      line.cost += tallies[address].cost;
      line.statements_run += tallies[address].times * program->code[address].cost;
      profile.total_cost += tallies[address].cost;
    }
  }
  for (auto& [name, line] : lines) profile.lines.push_back(std::move(line));
  std::ranges::stable_sort(profile.lines, std::greater(), &Profile::Line::cost);
  profile.lines.resize(std::min(profile.lines.size(), most_profiled_lines));
  return profile;
}

}  // namespace passerby::runtime
