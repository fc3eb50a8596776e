#include "tools/replay/replay.hpp"

#include <fmt/format.h>

#include <map>
#include <set>
#include <sstream>

#include <ranges>
#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "runtime/files.hpp"
#include "runtime/inspection/line_tracer.hpp"
#include "runtime/inspection/objects.hpp"
#include "runtime/recording/output_digest.hpp"
#include "runtime/recording/reel.hpp"
#include "sim/zone.hpp"
#include "tools/replay/editions.hpp"
#include "tools/replay/flame_graph.hpp"
#include "tools/replay/itinerary.hpp"

namespace passerby::tools {
namespace {

namespace recorded = recording::v1;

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
    itinerary_ = plan_itinerary(plan_, onlooker_ != nullptr || plan_.log, output_);
    const std::vector<std::string>& reel = itinerary_.files;
    write("replaying " + reel.front() +
          (reel.size() > 1 ? " and " + counted(reel.size() - 1, "later file") : ""));
    runtime::read_blocks(
        reel,
        [this](const recorded::Block& index) {
          return std::ranges::any_of(index.events(), [this](const auto& each) { return matters(each); });
        },
        [this](const recorded::Block& block) {
          for (const recorded::Event& event : block.events()) {
            if (difference_.empty()) apply(event);
          }
          return !is_finished();
        });
    if (zones_.empty()) throw std::runtime_error("the recording ends before its first checkpoint");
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
          zone(opening.has_state() ? sim::Zone(content, pool, opening.state())
                                   : sim::Zone(content, name, pool, Seed{opening.seed()},
                                               parse_recorded<records::Recovery>(opening.stored()))),
          first(zone.census().tick),
          now(first),
          last_checked(first) {}

    std::string name;
    memory::Pool pool;
    sim::Zone zone;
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

  [[nodiscard]] bool is_a_start(const recorded::Opening& opening) const {
    const auto start = itinerary_.starts.find(opening.zone());
    return start != itinerary_.starts.end() && start->second == opening.tick();
  }

  [[nodiscard]] bool matters(const recorded::Event& indexed) {
    const std::optional<std::uint32_t> track = runtime::track_of(indexed);
    return !track || find(*track) != nullptr || (indexed.has_opening() && is_a_start(indexed.opening()));
  }

  [[nodiscard]] bool is_finished() const {
    const auto is_halted = [](const auto& each) { return each.second.is_halted; };
    return !difference_.empty() || (itinerary_.starts.empty() && std::ranges::all_of(zones_, is_halted));
  }

  Replayed* find(std::uint32_t track) {
    const auto found = zones_.find(track);
    return found == zones_.end() || found->second.is_halted ? nullptr : &found->second;
  }

  void apply(const recorded::Event& event) {
    switch (event.body_case()) {
      case recorded::Event::kBuild: end_.clear(); break;
      case recorded::Event::kEdition: editions_.add(event.edition()); break;
      case recorded::Event::kOpening: open(event.opening()); break;
      case recorded::Event::kStep: step(event.step()); break;
      case recorded::Event::kOutput: check(event.output()); break;
      case recorded::Event::kCheckpoint: check(event.checkpoint()); break;
      case recorded::Event::kEnd: end_ = event.end(); break;
      default: break;
    }
  }

  void open(const recorded::Opening& opening) {
    if (!is_a_start(opening)) return;
    itinerary_.starts.erase(opening.zone());
    zones_.try_emplace(opening.zone(), opening, editions_.at(opening.edition()));
  }

  void step(const recorded::Step& event) {
    Replayed* each = find(event.zone());
    // If the last step has had no `Output`, it gave out nothing.
    if (each == nullptr || !compare_output(*each, {})) return;
    const auto input = parse_recorded<sim::TickInput>(event.input());
    const Tick next{each->now.number + 1 + input.slept()};
    each->is_halted = plan_.until && next.number > *plan_.until;
    if (each->is_halted) return;

    each->now = next;
    if (event.has_edition()) each->zone.reload(editions_.at(event.edition()));
    const bool is_watched = next.number >= plan_.from;
    runtime::Onlooker* onlooker = is_watched ? onlooker_ : nullptr;
    each->zone.set_tracer(onlooker);
    if (onlooker != nullptr) onlooker->turn_to(each->zone);
    each->zone.step(input, tick_output_);
    each->output = runtime::digest_output(tick_output_);
    for (sim::LogLine& line : tick_output_.log) line.text = editions_.with_short_paths(std::move(line.text));
    if (onlooker != nullptr) onlooker->after_tick(input, tick_output_);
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
    difference_ =
        text + (itinerary_.is_from_another_build ? "; replay it with the build that recorded it" : "");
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
    if (std::ranges::all_of(zones_, [this](const auto& each) { return each.second.now.number < plan_.from; }))
      output_.warning(fmt::format("the recording ends before tick {}", plan_.from));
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
                      hashes_ == 1 ? "hash is" : "hashes are", counted(editions_.size() - 1, "reload"),
                      counted(outputs_, "tick")));
  }

  const ReplayPlan& plan_;
  const ReplayOutput& output_;
  runtime::Onlooker* onlooker_;
  std::optional<runtime::LineTracer> tracer_;
  std::optional<FlameGraph> flame_graph_;
  Editions editions_;
  std::map<std::uint32_t, Replayed> zones_;
  /// A track is taken out of its `starts` when it opens.
  Itinerary itinerary_;
  sim::TickOutput tick_output_;

  std::size_t hashes_ = 0;
  std::size_t outputs_ = 0;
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
  runtime::read_blocks(
      runtime::recording_at(path),
      [](const recorded::Block& index) {
        return std::ranges::any_of(index.events(), &recorded::Event::has_edition);
      },
      [&](const recorded::Block& block) {
        for (const recorded::Event& event : block.events()) {
          if (!event.has_edition() || editions.has(event.edition().number())) continue;
          editions.add(event.edition());
          const sim::ContentRef game = editions.at(event.edition().number());
          for (const auto& each : game->programs) by_fingerprint[each->fingerprint] = each;
        }
        return true;
      });
  const auto programs = by_fingerprint | std::views::values;
  return {programs.begin(), programs.end()};
}

}  // namespace passerby::tools
