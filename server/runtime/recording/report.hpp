#pragma once

#include <chrono>
#include <string>
#include <vector>

namespace passerby::runtime {

/// A part of a recording as one file, for a bug report.
struct Report {
  static constexpr std::chrono::minutes usual_length{5};

  std::string file;
  /// If there are none, nothing was written.
  std::vector<std::string> zones;
  /// How far back it goes.
  std::chrono::seconds length{};
};

/// Copies the zone of that name with the rooms that have had its map, or every zone that the character of
/// that name has been in, from its last checkpoint before `since`. Throws `std::runtime_error`.
Report write_report(const std::vector<std::string>& recording_files, const std::string& name,
                    std::chrono::system_clock::time_point since, const std::string& file);

}  // namespace passerby::runtime
