#include "runtime/recording/reel.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "base/time_text.hpp"
#include "runtime/build.hpp"

namespace passerby::runtime {
namespace {

constexpr std::uintmax_t files_in_a_full_folder = 8;
/// Each file costs a checkpoint of every zone, so those that fill up sooner than this are made larger.
constexpr std::uintmax_t files_in_a_busy_folder = 3;
constexpr std::chrono::seconds shortest_file{10};

std::set<std::filesystem::path> recordings_in(const std::filesystem::path& folder) {
  std::set<std::filesystem::path> all;
  for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().extension() == recording_ending) all.insert(entry.path());
  }
  return all;
}

/// Without the number that a later file has.
std::string reel_of(const std::filesystem::path& file) {
  const std::string stem = file.stem();
  const std::size_t mark = stem.find_last_not_of("0123456789");
  return mark != std::string::npos && stem[mark] == '_' ? stem.substr(0, mark) : stem;
}

bool differ_only_in_digits(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, [](unsigned char x, unsigned char y) {
    return x == y || (std::isdigit(x) != 0 && std::isdigit(y) != 0);
  });
}

}  // namespace

Reel::Reel(const std::filesystem::path& folder, std::uintmax_t most_bytes, recording::Edition edition)
    : folder_(folder),
      most_bytes_(most_bytes),
      name_(time_for_file_name(std::chrono::system_clock::now())),
      edition_(std::move(edition)) {
  for (const std::filesystem::path& path : recordings_in(folder)) {
    // One that somebody has renamed is theirs.
    if (differ_only_in_digits(reel_of(path), name_))
      bytes_ += files_.emplace_back(File{path, std::filesystem::file_size(path)}).bytes;
  }
  begin_file();
}

bool Reel::write(recording::Block block) {
  for (recording::Event& event : *block.mutable_events()) {
    if (event.has_edition()) abridge(*event.mutable_edition());
  }
  append(pack_block(block));
  const bool is_young = net::Clock::now() < last_begun_ + shortest_file;
  if (block.events().rbegin()->has_end() ||
      files_.back().bytes < most_bytes_ / (is_young ? files_in_a_busy_folder : files_in_a_full_folder))
    return false;

  block.Clear();
  *block.add_events() = end_event("it goes on in the next file");
  append(pack_block(block));
  begin_file();
  return true;
}

std::vector<std::string> Reel::files() const {
  std::vector<std::string> own;
  for (const File& file : files_) {
    if (reel_of(file.path) == name_ && std::filesystem::exists(file.path)) own.push_back(file.path);
  }
  return own;
}

void Reel::begin_file() {
  recording::Block block;
  block.add_events()->set_build(this_build());
  *block.add_events()->mutable_edition() = edition_;
  const std::string head = std::string(recording_opening) + pack_block(block);
  // Each file would be full at once.
  if (head.size() > most_bytes_ / files_in_a_busy_folder) throw TooSmall();

  const std::string number = ++files_begun_ == 1 ? "" : fmt::format("_{:06}", files_begun_);
  files_.push_back({folder_ / (name_ + number).append(recording_ending)});
  last_.emplace(files_.back().path, PrivateFile::Start::afresh);
  last_begun_ = net::Clock::now();
  append(head);
}

void Reel::abridge(recording::Edition& edition) {
  const recording::Edition before = std::exchange(edition_, edition);
  std::map<std::string_view, std::string_view> known;
  for (const recording::Edition::File& file : before.files()) known[file.path()] = file.content();
  for (recording::Edition::File& file : *edition.mutable_files()) {
    if (const auto old = known.find(file.path()); old != known.end() && old->second == file.content())
      file.clear_content();
  }
}

void Reel::append(std::string_view bytes) {
  if (files_.back().bytes + bytes.size() > most_bytes_) throw TooSmall();
  for (; bytes_ + bytes.size() > most_bytes_; files_.pop_front()) {
    std::filesystem::remove(files_.front().path);
    bytes_ -= files_.front().bytes;
  }
  last_->append(bytes);
  files_.back().bytes += bytes.size();
  bytes_ += bytes.size();
}

std::vector<std::string> recording_at(const std::string& path) {
  if (std::error_code absent; !std::filesystem::is_directory(path, absent)) return {path};
  std::map<std::string, std::vector<std::string>> reels;
  for (const std::filesystem::path& file : recordings_in(path)) reels[reel_of(file)].push_back(file);
  if (reels.empty()) throw std::runtime_error("there is no recording in " + path);
  // A report of a fault has a word before its time, and one that was renamed may have no time.
  const auto time_of = [now = time_for_file_name(std::chrono::system_clock::now())](const auto& reel) {
    const std::string end = reel.first.substr(reel.first.size() - std::min(reel.first.size(), now.size()));
    return differ_only_in_digits(end, now) ? end : "";
  };
  return std::ranges::max_element(reels, {}, time_of)->second;
}

std::size_t first_after_any_gap(const std::vector<std::string>& files) {
  const auto number_of = [](const std::filesystem::path& file) {
    const std::string rest = file.stem().string().substr(reel_of(file).size());
    return rest.size() > 1 ? std::strtoll(rest.c_str() + 1, nullptr, 10) : 1;
  };
  for (std::size_t first = files.size() - 1; first > 0; --first) {
    bool has_its_end = false;
    read_indexes({files[first - 1]}, [&](const recording::Event& event) { has_its_end = event.has_end(); });
    if (!has_its_end || number_of(files[first - 1]) + 1 != number_of(files[first])) return first;
  }
  return 0;
}

}  // namespace passerby::runtime
