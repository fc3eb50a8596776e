#include "runtime/recording/recorder.hpp"

#include <filesystem>
#include <utility>

#include "base/ids.hpp"
#include "base/time_text.hpp"
#include "content/published/publication.hpp"
#include "runtime/build.hpp"
#include "runtime/recording/edition.hpp"
#include "runtime/recording/output_digest.hpp"
#include "store/private_files.hpp"

namespace passerby::runtime {
namespace {

/// So much is lost in a crash.
constexpr std::chrono::milliseconds write_interval{100};
constexpr std::size_t most_bytes_waiting = std::size_t{256} << 20;
constexpr std::uintmax_t room_for_the_end = 1024;
constexpr const char* at_the_cap = "the folder's recordings have reached record_max_mb";

recording::Event end_event(const std::string& reason) {
  recording::Event event;
  event.set_end(reason);
  return event;
}

}  // namespace

Recorder::Recorder(const content::Game& game, const std::string& game_folder, Log& log) : log_(log) {
  namespace fs = std::filesystem;
  const std::string& folder = game.settings.record;
  const std::uintmax_t most_bytes = std::uintmax_t{game.settings.record_max_mb} << 20;
  if (folder.empty()) return;
  try {
    store::make_private_folder(folder);
  } catch (const std::system_error& error) {
    throw std::system_error(error.code(), "cannot record to " + folder);
  }

  std::uintmax_t used = recording_opening.size() + room_for_the_end;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder))
    used += entry.path().extension() == recording_ending ? entry.file_size() : 0;
  // A sliver would hold nothing, and would hide the last real recording.
  if (used + most_bytes / 100 >= most_bytes) {
    log_.warning(std::string("not recording: ") + at_the_cap);
    return;
  }
  bytes_left_ = most_bytes - used;

  path_ = fs::path(folder) / time_for_file_name(std::chrono::system_clock::now()).append(recording_ending);
  file_.emplace(path_, PrivateFile::Start::afresh).append(recording_opening);
  waiting_.add_events()->set_build(this_build());
  is_recording_ = true;
  add_edition(copy_game(game, game_folder), game.content->edition);
  log_.info("recording to " + path_);
  thread_.post([this] { keep_writing(); });
}

Recorder::~Recorder() {
  thread_.join();
  add(end_event("the server stopped"));
  write_waiting();
  // A start that failed must not hide the recording before it.
  if (std::error_code absent; !has_steps_ && !path_.empty()) std::filesystem::remove(path_, absent);
}

void Recorder::add_edition(recording::Edition edition, std::uint64_t number) {
  std::map<std::string, std::string> before = std::exchange(digests_, {});
  for (recording::Edition::File& file : *edition.mutable_files()) {
    if ((digests_[file.path()] = content::digest_of(file.content())) == before[file.path()])
      file.clear_content();
  }
  edition.set_number(number);
  recording::Event event;
  *event.mutable_edition() = std::move(edition);
  add(std::move(event));
}

Recorder::Track Recorder::add_zone(const std::string& name, Seed seed, std::uint64_t edition,
                                   const records::Recovery& stored) {
  if (!is_recording_) return {};
  const Track track{tracks_++};
  recording::Event event;
  recording::Opening& opening = *event.mutable_opening();
  opening.set_zone(raw(track));
  opening.set_name(name);
  opening.set_seed(raw(seed));
  opening.set_edition(edition);
  opening.set_stored(stored.SerializeAsString());
  add(std::move(event));
  return track;
}

void Recorder::add_step(Track track, const sim::TickInput& input, std::optional<std::uint64_t> new_edition) {
  if (!is_recording_) return;
  recording::Event event;
  has_steps_ = true;
  recording::Step& step = *event.mutable_step();
  step.set_zone(raw(track));
  step.set_input(input.SerializeAsString());
  if (new_edition) step.set_edition(*new_edition);
  add(std::move(event));
}

void Recorder::add_output(Track track, const sim::TickOutput& output) {
  if (!is_recording_) return;
  recording::Event event;
  *event.mutable_output() = digest_output(output);
  if (event.output().ByteSizeLong() == 0) return;
  event.mutable_output()->set_zone(raw(track));
  add(std::move(event));
}

void Recorder::add_checkpoint(Track track, std::uint64_t hash) {
  recording::Event event;
  event.mutable_checkpoint()->set_zone(raw(track));
  event.mutable_checkpoint()->set_hash(hash);
  add(std::move(event));
}

void Recorder::give_up(const std::string& reason) {
  const std::scoped_lock lock(mutex_);
  if (!is_recording_.exchange(false)) return;
  *waiting_.add_events() = end_event(reason);
  log_.warning("the recording ends here: " + reason);
}

void Recorder::add(recording::Event event) {
  const std::size_t bytes = event.ByteSizeLong();
  std::unique_lock lock(mutex_);
  if (!is_recording_) return;
  if ((bytes_waiting_ += bytes) <= most_bytes_waiting) {
    *waiting_.add_events() = std::move(event);
    return;
  }
  lock.unlock();
  give_up("too much was waiting for the disk");
}

void Recorder::write_waiting() try {
  recording::Block block;
  {
    const std::scoped_lock lock(mutex_);
    block.Swap(&waiting_);
    bytes_waiting_ = 0;
  }
  if (!file_ || block.events().empty()) return;
  if (const std::string bytes = pack_block(block); bytes.size() <= bytes_left_) {
    bytes_left_ -= bytes.size();
    return file_->append(bytes);
  }
  give_up(at_the_cap);
  block.Clear();
  *block.add_events() = end_event(at_the_cap);
  file_->append(pack_block(block));
  file_.reset();
} catch (const std::system_error& error) {
  give_up(error.what());
  file_.reset();
}

void Recorder::keep_writing() {
  write_waiting();
  if (file_) timer_.fire_at(net::Clock::now() + write_interval);
}

}  // namespace passerby::runtime
