#pragma once

#include <deque>
#include <filesystem>
#include <optional>

#include "net/event_loop.hpp"
#include "runtime/files.hpp"
#include "runtime/recording/block_file.hpp"

namespace passerby::runtime {

/// The files of one recording, each of which begins with the game and so replays by itself. To keep the
/// folder within its size, it deletes the oldest, also those of earlier recordings.
///
/// Its members throw `std::runtime_error`.
class Reel : Pinned {
 public:
  struct TooSmall : std::runtime_error {
    TooSmall() : std::runtime_error("record_max_mb is too small for this world") {}
  };

  Reel(const std::filesystem::path& folder, std::uintmax_t most_bytes, recording::Edition edition);

  /// True if what comes next goes to a new file.
  bool write(recording::Block block);
  /// Those that are left, oldest first.
  [[nodiscard]] std::vector<std::string> files() const;

 private:
  struct File {
    std::filesystem::path path;
    std::uintmax_t bytes = 0;
  };

  void begin_file();
  void abridge(recording::Edition& edition);
  void append(std::string_view bytes);

  std::filesystem::path folder_;
  std::uintmax_t most_bytes_;
  /// When it began, which starts the name of each file.
  std::string name_;
  std::int64_t files_begun_ = 0;
  /// The latest, whole.
  recording::Edition edition_;
  /// All of the folder's, oldest first.
  std::deque<File> files_;
  std::uintmax_t bytes_ = 0;
  std::optional<PrivateFile> last_;
  net::Clock::time_point last_begun_;
};

/// A file itself, or the files of a folder's newest recording. Throws `std::runtime_error` if it has none.
std::vector<std::string> recording_at(const std::string& path);
/// Of one recording's files, the first behind the last that is missing or cut short.
std::size_t first_after_any_gap(const std::vector<std::string>& files);

}  // namespace passerby::runtime
