#include "runtime/recording/recorder.hpp"

#include <set>
#include <utility>

#include "base/time_text.hpp"
#include "runtime/recording/edition.hpp"
#include "store/private_files.hpp"

namespace passerby::runtime {
namespace {

/// So much is lost in a crash.
constexpr std::chrono::milliseconds write_interval{100};
constexpr std::size_t most_bytes_waiting = std::size_t{256} << 20;
constexpr std::size_t most_fault_reports = 10;
constexpr const char* fault_prefix = "fault-";

}  // namespace

Recorder::Recorder(const content::Game& game, const std::string& game_folder, Log& log)
    : log_(log),
      folder_(game.settings.record.empty() ? std::filesystem::path(game.settings.data) / "recordings"
                                           : std::filesystem::path(game.settings.record)),
      most_bytes_(std::uintmax_t{game.settings.record_max_mb} << 20),
      reports_faults_(game.settings.report_faults) {
  if (game.settings.record.empty()) return;
  try {
    start(copy_game(game, game_folder, game.settings));
  } catch (const Reel::TooSmall& error) {
    log_.warning(std::string("not recording: ") + error.what());
  }
}

Recorder::~Recorder() {
  thread_.join();
  stop("the server stopped");
  // A start that failed must not hide the recording before it.
  std::error_code absent;
  if (reel_ && !has_steps_) {
    for (const std::string& file : reel_->files()) std::filesystem::remove(file, absent);
  }
}

void Recorder::start(recording::Edition edition) {
  const std::scoped_lock lock(disk_mutex_);
  write_waiting();
  try {
    store::make_private_folder(folder_);
  } catch (const std::system_error& error) {
    throw std::system_error(error.code(), "cannot record to " + folder_.string());
  }
  latest_edition_ = edition.number();
  reel_.emplace(folder_, most_bytes_, std::move(edition));
  is_recording_ = true;
  ++files_begun_;
  log_.info("recording to " + reel_->files().at(0));
  thread_.post([this] { keep_writing(); });
}

void Recorder::add_edition(recording::Edition edition) {
  latest_edition_ = edition.number();
  recording::Event event;
  *event.mutable_edition() = std::move(edition);
  add(std::move(event));
}

void Recorder::stop(const std::string& reason) {
  end(reason);
  const std::scoped_lock lock(disk_mutex_);
  write_waiting();
}

void Recorder::give_up(const std::string& reason) {
  if (end(reason)) log_.warning("the recording ends here: " + reason);
}

bool Recorder::end(const std::string& reason) {
  const std::scoped_lock lock(mutex_);
  if (!is_recording_.exchange(false)) return false;
  *waiting_.add_events() = end_event(reason);
  return true;
}

void Recorder::add(recording::Event event) {
  const std::size_t bytes = event.ByteSizeLong();
  std::unique_lock lock(mutex_);
  if (!is_recording_) return;
  if (event.has_step()) has_steps_ = true;
  if ((bytes_waiting_ += bytes) <= most_bytes_waiting) {
    *waiting_.add_events() = std::move(event);
    return;
  }
  lock.unlock();
  give_up("too much was waiting for the disk");
}

Report Recorder::report(const std::string& name, std::chrono::minutes length, const std::string& prefix) {
  const std::scoped_lock lock(disk_mutex_);
  if (!reel_) return {};
  write_waiting();
  const std::filesystem::path reports = std::filesystem::absolute(folder_ / "reports").lexically_normal();
  store::make_private_folder(reports);
  const auto now = std::chrono::system_clock::now();
  return write_report(reel_->files(), name, now - length,
                      reports / (prefix + time_for_file_name(now)).append(recording_ending));
}

void Recorder::note_fault(const std::string& zone) {
  if (!reports_faults_ || !is_recording_) return;
  const std::scoped_lock lock(mutex_);
  if (net::Clock::now() < next_fault_report_) return;
  next_fault_report_ = net::Clock::now() + Report::usual_length;
  thread_.post([this, zone] { report_fault(zone); });
}

void Recorder::report_fault(const std::string& zone) try {
  const Report saved = report(zone, Report::usual_length, fault_prefix);
  if (saved.zones.empty()) return;
  log_.info("saved what led to a fault in " + zone + " as " + saved.file);
  std::set<std::filesystem::path> all;
  for (const std::filesystem::path& each : std::filesystem::directory_iterator(folder_ / "reports")) {
    if (each.filename().string().starts_with(fault_prefix)) all.insert(each);
  }
  for (; all.size() > most_fault_reports; all.erase(all.begin())) std::filesystem::remove(*all.begin());
} catch (const std::runtime_error& error) {
  log_.warning(std::string("cannot save a report: ") + error.what());
}

void Recorder::write_waiting() {
  recording::Block block;
  const auto take_waiting = [&] {
    const std::scoped_lock lock(mutex_);
    block = std::exchange(waiting_, {});
    bytes_waiting_ = 0;
  };
  take_waiting();
  try {
    if (reel_ && !block.events().empty() && reel_->write(std::move(block))) ++files_begun_;
  } catch (const std::runtime_error& error) {
    give_up(error.what());
    // It would not replay behind the gap.
    take_waiting();
  }
}

void Recorder::keep_writing() {
  const bool goes_on = is_recording_;
  const std::scoped_lock lock(disk_mutex_);
  write_waiting();
  if (goes_on) timer_.fire_at(net::Clock::now() + write_interval);
}

}  // namespace passerby::runtime
