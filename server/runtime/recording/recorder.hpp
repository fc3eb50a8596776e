#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "base/random.hpp"
#include "content/game.hpp"
#include "net/event_loop.hpp"
#include "runtime/files.hpp"
#include "runtime/log.hpp"
#include "runtime/recording/block_file.hpp"
#include "sim/core/tick.hpp"

namespace passerby::runtime {

/// Writes all that goes into the zones to a new file, on a thread of its own. If it cannot go on, it says so
/// in the log and stops, and the world does not. Any thread may use it.
class Recorder : Pinned {
 public:
  enum class Track : std::uint32_t {};

  /// Begins with the game, which lies in `game_folder`. It records nothing unless the settings ask for it.
  /// Throws `std::system_error` if the file cannot be made.
  Recorder(const content::Game& game, const std::string& game_folder, Log& log);
  ~Recorder();

  [[nodiscard]] bool is_recording() const { return is_recording_; }

  /// From one thread at a time, before any zone is given it.
  void add_edition(recording::Edition edition, std::uint64_t number);
  Track add_zone(const std::string& name, Seed seed, std::uint64_t edition, const records::Recovery& stored);
  /// Before the step, so that one which never ends is there too.
  void add_step(Track track, const sim::TickInput& input, std::optional<std::uint64_t> new_edition);
  void add_output(Track track, const sim::TickOutput& output);
  void add_checkpoint(Track track, std::uint64_t hash);
  void give_up(const std::string& reason);

 private:
  void add(recording::Event event);
  void write_waiting();
  void keep_writing();

  Log& log_;
  std::string path_;
  std::optional<PrivateFile> file_;
  std::uintmax_t bytes_left_ = 0;
  std::atomic<bool> is_recording_ = false;
  std::atomic<bool> has_steps_ = false;
  std::atomic<std::uint32_t> tracks_ = 0;
  /// Of the last edition's files, by path.
  std::map<std::string, std::string> digests_;

  std::mutex mutex_;
  recording::Block waiting_;
  std::size_t bytes_waiting_ = 0;

  net::ThreadPool thread_{"record", 1};
  net::Timer timer_{thread_, [this] { keep_writing(); }};
};

}  // namespace passerby::runtime
