#include "sim/core/scripting/fault_log.hpp"

#include <fmt/core.h>

#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "script/vm/fault_report.hpp"
#include "sim/core/objects/objects.hpp"

namespace passerby::sim {
namespace {

constexpr std::chrono::seconds sum_interval{10};

}  // namespace

void FaultLog::report(const Task& task, const std::string& message) {
  const Diagnostic brief{task.fiber.image->program().locate(task.fiber.next), message};
  if (!count({LogLine::Kind::fault, brief.to_string()}, brief.location)) return;
  Diagnostic full = script::report_fault(task.fiber, message);
  full.notes.push_back(
      fmt::format("in a fiber of '{}', in the zone '{}'", task.owner->name.view(), zone_.id.map));
  zone_.output.log.push_back({LogLine::Kind::fault, full.in_full()});
}

void FaultLog::warn(const Location& where, const std::string& message) {
  const LogLine line{LogLine::Kind::warning, fmt::format("{}: {}", where.to_string(), message)};
  if (count(line, where)) zone_.output.log.push_back(line);
}

void FaultLog::begin_tick() {
  if (!recent_.empty() && zone_.now >= next_sum_) sum_up();
}

void FaultLog::limit(Tick& due) const {
  if (!recent_.empty()) due = std::min(due, next_sum_);
}

void FaultLog::on_reload() {
  sum_up();
  recent_.clear();
}

void FaultLog::sum_up() {
  next_sum_ = zone_.after(sum_interval);
  std::erase_if(recent_, [](const auto& entry) { return entry.second.count == 0; });
  for (auto& [place, repeats] : recent_) {
    const std::size_t times = std::exchange(repeats.count, 0);
    zone_.output.log.push_back(
        {repeats.first.kind,
         fmt::format("{} ({})", unicode::printable(repeats.first.text), counted(times, "more time"))});
  }
}

bool FaultLog::count(LogLine line, const Location& where) {
  if (recent_.empty()) next_sum_ = zone_.after(sum_interval);
  // A checkpoint may be read where the game lies in another folder.
  const std::size_t folder = where.path.rfind("scripts/");
  const auto [entry, is_first] =
      recent_.try_emplace({where.path.substr(folder == std::string::npos ? 0 : folder), where.position},
                          Repeats{std::move(line)});
  entry->second.count += is_first ? 0 : 1;
  return is_first;
}

}  // namespace passerby::sim
