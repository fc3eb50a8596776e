#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <string>

#include "content/game.hpp"
#include "runtime/log.hpp"
#include "runtime/recording/reel.hpp"
#include "runtime/recording/report.hpp"

namespace passerby::runtime {

/// Writes what the zones' tracks give it, on a thread of its own. If it cannot go on, it says so in the log
/// and stops, and the world does not. Any thread may use it.
class Recorder : Pinned {
 public:
  /// Begins at once if the settings ask for it, with the game that lies in `game_folder`.
  Recorder(const content::Game& game, const std::string& game_folder, Log& log);
  ~Recorder();

  [[nodiscard]] bool is_recording() const { return is_recording_; }
  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  /// Since the server started. A zone must put a checkpoint in each.
  [[nodiscard]] std::uint64_t files_begun() const { return files_begun_; }
  [[nodiscard]] std::uint64_t latest_edition() const { return latest_edition_; }

  /// Both from the thread that reloads, before any zone is given the edition. `start` throws
  /// `std::runtime_error`.
  void start(recording::Edition edition);
  void add_edition(recording::Edition edition);

  void stop(const std::string& reason);
  void give_up(const std::string& reason);

  std::uint32_t new_track() { return tracks_++; }
  void add(recording::Event event);

  /// Of the latest recording, even if that has stopped. Throws `std::runtime_error`.
  Report report(const std::string& name, std::chrono::minutes length, const std::string& prefix = "");
  /// Soon saves a report of the zone, if the settings ask for that.
  void note_fault(const std::string& zone);

 private:
  /// False if it had ended already.
  bool end(const std::string& reason);
  /// With `disk_mutex_` held.
  void write_waiting();
  void keep_writing();
  void report_fault(const std::string& zone);

  Log& log_;
  std::filesystem::path folder_;
  std::uintmax_t most_bytes_;
  bool reports_faults_;
  std::atomic<bool> is_recording_ = false;
  std::atomic<bool> has_steps_ = false;
  std::atomic<std::uint32_t> tracks_ = 0;
  std::atomic<std::uint64_t> files_begun_ = 0;
  std::atomic<std::uint64_t> latest_edition_ = 0;

  std::mutex disk_mutex_;
  std::optional<Reel> reel_;

  /// The ticks take it, so it is never held for long.
  std::mutex mutex_;
  recording::Block waiting_;
  std::size_t bytes_waiting_ = 0;
  net::Clock::time_point next_fault_report_;

  net::ThreadPool thread_{"record", 1};
  net::Timer timer_{thread_, [this] { keep_writing(); }};
};

}  // namespace passerby::runtime
