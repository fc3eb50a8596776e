#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <future>
#include <string>

#include "content/game.hpp"
#include "net/event_loop.hpp"
#include "runtime/log.hpp"
#include "runtime/recording/recorder.hpp"
#include "runtime/reload/folder_state.hpp"
#include "runtime/reload/writers.hpp"

namespace passerby::runtime {

/// Where a game comes from.
struct GameSource {
  std::string folder;
  content::Overrides overrides;
  /// From just before it was loaded, so that no later change is missed.
  FolderState state{folder};
};

/// Loads the game again when its files change, on a thread of its own.
///
/// It polls, because that also works on mounts where inotify is silent. A change is loaded once two looks
/// agree and no writer has the file open, and is used only if nothing changed during the loading either.
class Reloader : Pinned {
 public:
  struct Result {
    bool is_applied = false;
    std::string message;
    /// The first few errors and warnings.
    std::vector<std::string> faults;
  };
  using Listener = std::function<void(const Result&)>;

  /// `apply` is called on the reloader's thread, and may throw `std::exception` to refuse.
  Reloader(GameSource source, const content::Game& running, Log& log, Recorder& recorder,
           std::function<void(const content::Game&)> apply);
  ~Reloader() { stop(); }

  void start();
  void stop() { thread_.join(); }

  /// From any thread: loads at once, even if nothing seems to have changed.
  void request(Listener listener);

  /// From any thread. Gives why it could not, such as that the running game's files have changed, or nothing.
  [[nodiscard]] std::future<std::string> start_recording();

  /// Since the start. Any thread may ask.
  [[nodiscard]] std::int64_t applied() const { return applied_; }
  [[nodiscard]] std::int64_t refused() const { return refused_; }

 private:
  void look();
  [[nodiscard]] bool is_complete(const FolderState& state);
  void load(const FolderState& state);

  /// Gives what to tell the operator.
  std::string adopt(content::Game& game, recording::Edition copy);
  std::vector<std::string> report(const Diagnostics& diagnostics);

  GameSource source_;
  content::Settings settings_at_start_;
  content::Game running_;
  /// Of the files when that was loaded.
  FolderState running_state_;
  Log& log_;
  Recorder& recorder_;
  std::uint64_t last_edition_ = 0;
  std::function<void(const content::Game&)> apply_;
  FolderState last_seen_;
  Writers writers_;
  std::string awaited_file_;
  std::int64_t unsteady_looks_ = 0;
  /// Those who have asked for a load.
  std::deque<Listener> listeners_;
  /// The running content and the one before, so that the ticks are not the ones to free it.
  std::array<sim::ContentRef, 2> recent_;
  std::atomic<std::int64_t> applied_ = 0;
  std::atomic<std::int64_t> refused_ = 0;
  net::ThreadPool thread_{"reload", 1};
  net::Timer timer_{thread_, [this] { look(); }};
};

}  // namespace passerby::runtime
