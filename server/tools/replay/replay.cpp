#include "tools/replay/replay.hpp"

#include <fmt/format.h>

#include <map>
#include <sstream>

#include <ranges>
#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "runtime/build.hpp"
#include "runtime/files.hpp"
#include "runtime/inspection/line_tracer.hpp"
#include "runtime/inspection/objects.hpp"
#include "runtime/recording/output_digest.hpp"
#include "sim/zone.hpp"
#include "tools/replay/editions.hpp"
#include "tools/replay/flame_graph.hpp"

namespace passerby::tools {
namespace {

namespace recorded = recording::v1;

std::string recording_at(const std::string& path) {
  if (std::error_code absent; !std::filesystem::is_directory(path, absent)) return path;
  std::string newest;
  for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(path)) {
    if (entry.path().extension() == runtime::recording_ending)
      newest = std::max(newest, entry.path().string());
  }
  if (newest.empty()) throw std::runtime_error("there is no recording in " + path);
  return newest;
}

template <class Message>
Message parse_recorded(const std::string& bytes) {
  Message message;
  if (!message.ParseFromString(bytes)) throw std::runtime_error("the recording is damaged");
  return message;
}

class Replay : Pinned {
 public:
  Replay(const ReplayPlan& plan, const ReplayOutput& output, runtime::Onlooker* onlooker)
      : plan_(plan), output_(output), onlooker_(onlooker) {
    if (!plan.trace.empty())
      onlooker_ = &tracer_.emplace(plan.trace, [this](const std::string& line) { write(line); });
    if (!plan.profile.empty()) onlooker_ = &flame_graph_.emplace();
  }

  void run() {
    const std::string path = recording_at(plan_.path);
    runtime::BlockReader reader(path);
    write("replaying " + path);
    while (!is_finished()) {
      const std::optional<recorded::Block> block = reader.next();
      if (!block) break;
      for (const recorded::Event& event : block->events()) {
        if (difference_.empty()) apply(event);
      }
    }
    if (zones_.empty())
      throw std::runtime_error(plan_.zone.empty()
                                   ? "the recording ends before its first tick"
                                   : fmt::format("the recording has no zone '{}'{}", plan_.zone,
                                                 Guess(plan_.zone).consider_all(other_zones_).hint()));
    show_objects();
    if (flame_graph_)
      runtime::PrivateFile(plan_.profile, runtime::PrivateFile::Start::afresh).append(flame_graph_->folded());
    std::vector<sim::Zone*> all;
    for (auto& [track, each] : zones_) all.push_back(&each.zone);
    if (onlooker_ != nullptr) onlooker_->at_end(all);
    if (!difference_.empty()) throw std::runtime_error(difference_);
    sum_up();
  }

 private:
  struct Replayed {
    Replayed(const recorded::Opening& opening, const sim::ContentRef& content)
        : name(opening.name()),
          pool(content->rules.zone_pages()),
          zone(content, name, pool, Seed{opening.seed()},
               parse_recorded<records::Recovery>(opening.stored())),
          edition(opening.edition()),
          first(zone.census().tick),
          now(first),
          last_checked(first) {}

    std::string name;
    memory::Pool pool;
    sim::Zone zone;
    std::uint64_t edition;
    Tick first;
    Tick now;
    Tick last_checked;
    /// What the last step gave out, until that is compared.
    recorded::Output output;
    /// A step beyond `until` was passed over.
    bool is_halted = false;
  };

  void write(const std::string& text) const {
    std::istringstream lines(editions_.with_short_paths(text));
    for (std::string line; std::getline(lines, line);) output_.line(unicode::printable(line));
  }

  [[nodiscard]] bool is_finished() const {
    return !difference_.empty() || (!zones_.empty() && std::ranges::all_of(zones_, [](const auto& each) {
      return each.second.is_halted;
    }));
  }

  Replayed* find(std::uint32_t track) {
    const auto found = zones_.find(track);
    return found == zones_.end() || found->second.is_halted ? nullptr : &found->second;
  }

  void apply(const recorded::Event& event) {
    switch (event.body_case()) {
      case recorded::Event::kBuild: note_build(event.build()); break;
      case recorded::Event::kEdition: add_edition(event.edition()); break;
      case recorded::Event::kOpening: open(event.opening()); break;
      case recorded::Event::kStep: step(event.step()); break;
      case recorded::Event::kOutput: check(event.output()); break;
      case recorded::Event::kCheckpoint: check(event.checkpoint()); break;
      case recorded::Event::kEnd: end_ = event.end(); break;
      default: break;
    }
  }

  void note_build(const std::string& build) {
    is_from_another_build_ = build != runtime::this_build();
    if (is_from_another_build_)
      output_.warning(
          fmt::format("this was recorded by another build, {}, and may not replay in this one, {}",
                      unicode::printable(build), runtime::this_build()));
  }

  void add_edition(const recorded::Edition& edition) {
    std::uint64_t oldest_in_use = zones_.empty() ? 0 : UINT64_MAX;
    for (const auto& [track, each] : zones_)
      oldest_in_use = std::min(oldest_in_use, each.is_halted ? UINT64_MAX : each.edition);
    if (oldest_in_use != UINT64_MAX) editions_.forget_before(oldest_in_use);
    editions_.add(edition);
    reloads_ += edition.number() > 0 ? 1 : 0;
  }

  void open(const recorded::Opening& opening) {
    if (!plan_.zone.empty() && opening.name() != plan_.zone) return other_zones_.push_back(opening.name());
    const sim::ContentRef content = editions_.at(opening.edition());
    zones_.try_emplace(opening.zone(), opening, content);
  }

  void step(const recorded::Step& event) {
    Replayed* each = find(event.zone());
    // If the last step has had no `Output`, it gave out nothing.
    if (each == nullptr || !compare_output(*each, {})) return;
    each->is_halted = plan_.until && each->now.number >= *plan_.until;
    if (each->is_halted) return;

    if (event.has_edition()) each->zone.reload(editions_.at(each->edition = event.edition()));
    const bool is_watched = ++each->now.number >= plan_.from;
    runtime::Onlooker* onlooker = is_watched ? onlooker_ : nullptr;
    const auto input = parse_recorded<sim::TickInput>(event.input());
    each->zone.set_tracer(onlooker);
    if (onlooker != nullptr) onlooker->turn_to(each->zone);
    each->zone.step(input, tick_output_);
    if (onlooker != nullptr) onlooker->after_tick(input, tick_output_);
    each->output = runtime::digest_output(tick_output_);
    if (!is_watched || !plan_.log) return;
    for (const sim::LogLine& line : tick_output_.log)
      write(fmt::format("{} tick {}: {}", each->name, each->now.number, line.text));
  }

  /// False if it differs.
  bool compare_output(Replayed& each, const recorded::Output& expected) {
    const char* part = runtime::difference_between(std::exchange(each.output, {}), expected);
    if (part != nullptr)
      note_difference(
          fmt::format("what {} {} differs at tick {}", unicode::printable(each.name), part, each.now.number));
    return part == nullptr;
  }

  void note_difference(const std::string& text) {
    difference_ = text + (is_from_another_build_ ? "; replay it with the build that recorded it" : "");
  }

  void check(const recorded::Output& output) {
    Replayed* each = find(output.zone());
    if (each != nullptr && compare_output(*each, output)) ++outputs_;
  }

  void check(const recorded::Checkpoint& checkpoint) {
    Replayed* each = find(checkpoint.zone());
    if (each == nullptr) return;
    if (each->zone.state_hash() == checkpoint.hash()) {
      each->last_checked = each->now;
      ++hashes_;
      return;
    }
    note_difference(fmt::format("the state of {} differs at tick {}, and was last the same at {}",
                                unicode::printable(each->name), each->now.number, each->last_checked.number));
  }

  void show_objects() const {
    for (const std::string& name : plan_.show) {
      runtime::Json found = runtime::Json::array();
      for (const auto& [track, each] : zones_)
        std::ranges::move(runtime::describe_named(each.zone, name), std::back_inserter(found));
      if (found.empty())
        output_.warning(
            fmt::format("nothing is named '{}' where the replay stopped", unicode::printable(name)));
      if (!found.empty()) write(runtime::as_text(found));
    }
    if (tracer_ && !tracer_->has_traced())
      output_.warning(fmt::format("nothing named '{}' ran a script", unicode::printable(plan_.trace)));
  }

  void sum_up() const {
    for (const auto& [track, each] : zones_)
      write(fmt::format("{}: from tick {} to {}", each.name, each.first.number, each.now.number));
    if (!is_finished())
      write(end_.empty() ? "the recording is cut short, by a crash or because it is still being written"
                         : "the recording ends because " + end_);
    write(fmt::format("ok: {} state {} alike, through {}, with the output of {}", hashes_,
                      hashes_ == 1 ? "hash is" : "hashes are", counted(reloads_, "reload"),
                      counted(outputs_, "tick")));
  }

  const ReplayPlan& plan_;
  const ReplayOutput& output_;
  runtime::Onlooker* onlooker_;
  std::optional<runtime::LineTracer> tracer_;
  std::optional<FlameGraph> flame_graph_;
  Editions editions_;
  std::map<std::uint32_t, Replayed> zones_;
  std::vector<std::string> other_zones_;
  sim::TickOutput tick_output_;

  bool is_from_another_build_ = false;
  std::size_t hashes_ = 0;
  std::size_t outputs_ = 0;
  std::size_t reloads_ = 0;
  std::string difference_;
  std::string end_;
};

}  // namespace

void replay(const ReplayPlan& plan, const ReplayOutput& output, runtime::Onlooker* onlooker) {
  Replay(plan, output, onlooker).run();
}

std::vector<std::shared_ptr<const script::Program>> programs_in_recording(const std::string& path) {
  std::map<std::size_t, std::shared_ptr<const script::Program>> by_fingerprint;
  Editions editions;
  runtime::BlockReader reader(recording_at(path));
  while (const std::optional<recorded::Block> block = reader.next()) {
    for (const recorded::Event& event : block->events()) {
      if (!event.has_edition()) continue;
      editions.forget_before(event.edition().number());
      editions.add(event.edition());
      for (const auto& each : editions.at(event.edition().number())->programs)
        by_fingerprint[each->fingerprint] = each;
    }
  }
  const auto programs = by_fingerprint | std::views::values;
  return {programs.begin(), programs.end()};
}

}  // namespace passerby::tools
