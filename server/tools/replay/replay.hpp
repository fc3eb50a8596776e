#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>
#include "runtime/inspection/onlooker.hpp"

namespace passerby::tools {

struct ReplayPlan {
  /// A recording, or a folder whose newest is meant.
  std::string path;
  /// Empty for all.
  std::string zone;
  /// Each zone counts its own ticks.
  std::optional<std::int64_t> until;
  /// The tick at which tracing and the log begin. The replay begins at the last checkpoint before it, or
  /// before `until` if nothing is watched.
  std::int64_t from = 0;
  /// Names of objects: those to show at the end, and the one to trace.
  std::vector<std::string> show;
  std::string trace;
  bool log = false;
  /// A file for the folded stacks of what scripts weigh.
  std::string profile;
};

struct ReplayOutput {
  std::function<void(const std::string&)> line;
  std::function<void(const std::string&)> warning;
};

/// Steps the recorded zones again. Throws `std::runtime_error` if a state or an output differs, or the
/// recording cannot be used; what was to be shown is written first.
void replay(const ReplayPlan& plan, const ReplayOutput& output, runtime::Onlooker* onlooker = nullptr);

/// Those of every game in it.
std::vector<std::shared_ptr<const script::Program>> programs_in_recording(const std::string& path);

}  // namespace passerby::tools
