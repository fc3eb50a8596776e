#include "runtime/recording/track.hpp"

#include "runtime/recording/output_digest.hpp"
#include "sim/core/core.hpp"

namespace passerby::runtime {
namespace {

/// What a replay may have to do between a checkpoint and the tick that it seeks.
constexpr std::chrono::seconds most_work_after_a_checkpoint{1};
constexpr std::chrono::seconds most_steps_after_a_checkpoint{60};

}  // namespace

Track::Track(Recorder& recorder, const sim::Zone& zone, const sim::Content& content, Seed seed,
             const records::Recovery& stored)
    : recorder_(recorder),
      zone_(zone),
      number_(recorder.new_track()),
      rate_(content.rules.rate),
      edition_(content.edition),
      file_(recorder.files_begun()) {
  // One that has moved here begins with a checkpoint.
  if (stored.handover().has_zone()) file_.reset();
  if (!recorder_.is_recording() || !file_) return;
  recording::Event event = opening();
  event.mutable_opening()->set_seed(raw(seed));
  event.mutable_opening()->set_stored(stored.SerializeAsString());
  recorder_.add(std::move(event));
}

void Track::add_checkpoint_if_due() {
  const std::uint64_t file = recorder_.files_begun();
  const bool is_due = file != file_ || work_ >= most_work_after_a_checkpoint ||
                      steps_ >= rate_.covering(most_steps_after_a_checkpoint).count;
  // A new file has only the latest edition.
  if (!recorder_.is_recording() || !is_due || edition_ != recorder_.latest_edition()) return;
  std::optional<std::string> state = zone_.checkpoint();
  if (!state) return;
  recording::Event event = opening();
  event.mutable_opening()->set_state(std::move(*state));
  recorder_.add(std::move(event));
  file_ = file;
  steps_ = 0;
  work_ = {};

  if (zone_.is_vacant()) return;
  std::vector<std::string> present;
  const sim::Population& population = zone_.core().population;
  population.for_each_player(
      [&](world::Row row) { present.push_back(population.player_at(row).record->name()); });
  add_presence(present, zone_.map_name());
}

void Track::add_step(const sim::TickInput& input, std::optional<std::uint64_t> new_edition) {
  edition_ = new_edition.value_or(edition_);
  step_begun_ = net::Clock::now();
  if (!recorder_.is_recording()) return;
  std::vector<std::string> arriving;
  std::string_view map = zone_.map_name();
  for (const records::Envelope& envelope : input.envelopes()) {
    if (envelope.has_furnish()) map = envelope.furnish().map();
    if (envelope.has_admit()) arriving.push_back(envelope.admit().character().name());
  }
  add_presence(arriving, map);

  recording::Event event;
  recording::Step& step = *event.mutable_step();
  step.set_zone(number_);
  step.set_input(input.SerializeAsString());
  if (new_edition) step.set_edition(*new_edition);
  recorder_.add(std::move(event));
}

void Track::add_outcome(const sim::TickInput& input, const sim::TickOutput& output) {
  if (!recorder_.is_recording()) return;
  recording::Event digest;
  *digest.mutable_output() = digest_output(output);
  if (digest.output().ByteSizeLong() > 0) {
    digest.mutable_output()->set_zone(number_);
    recorder_.add(std::move(digest));
  }
  if (++steps_ % rate_.per_second == 0 || input.closing() || output.may_sleep.count > 0) {
    recording::Event hash;
    hash.mutable_checkpoint()->set_zone(number_);
    hash.mutable_checkpoint()->set_hash(zone_.state_hash());
    recorder_.add(std::move(hash));
  }
  work_ += net::Clock::now() - step_begun_;
}

recording::Event Track::opening() const {
  recording::Event event;
  recording::Opening& fields = *event.mutable_opening();
  fields.set_zone(number_);
  fields.set_name(zone_.name());
  fields.set_edition(edition_);
  fields.set_tick(zone_.census().tick.number);
  fields.set_unix_ms(std::chrono::system_clock::now().time_since_epoch() / std::chrono::milliseconds(1));
  return event;
}

void Track::add_presence(const std::vector<std::string>& characters, std::string_view map) {
  if (characters.empty()) return;
  recording::Event event;
  event.mutable_presence()->set_zone(number_);
  event.mutable_presence()->mutable_map()->assign(map);
  event.mutable_presence()->mutable_characters()->Assign(characters.begin(), characters.end());
  recorder_.add(std::move(event));
}

}  // namespace passerby::runtime
