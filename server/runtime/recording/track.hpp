#pragma once

#include "runtime/recording/recorder.hpp"
#include "sim/zone.hpp"

namespace passerby::runtime {

/// One zone's part of the recording: its steps, and checkpoints near enough for a replay to seek by.
class Track : Pinned {
 public:
  /// For a zone that was just made from these.
  Track(Recorder& recorder, const sim::Zone& zone, const sim::Content& content, Seed seed,
        const records::Recovery& stored);

  /// Before the zone is given new content.
  void add_checkpoint_if_due();
  /// Before the step, so that one which never ends is there too.
  void add_step(const sim::TickInput& input, std::optional<std::uint64_t> new_edition);
  void add_outcome(const sim::TickInput& input, const sim::TickOutput& output);

 private:
  [[nodiscard]] recording::Event opening() const;
  void add_presence(const std::vector<std::string>& characters, std::string_view map);

  Recorder& recorder_;
  const sim::Zone& zone_;
  std::uint32_t number_;
  TickRate rate_;
  std::uint64_t edition_;
  /// The last that has an opening of this track.
  std::optional<std::uint64_t> file_;

  // Since that opening.
  std::int64_t steps_ = 0;
  net::Clock::duration work_{};
  net::Clock::time_point step_begun_;
};

}  // namespace passerby::runtime
