#include "tools/replay/itinerary.hpp"

#include <fmt/format.h>

#include <set>

#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "runtime/build.hpp"
#include "runtime/recording/reel.hpp"

namespace passerby::tools {

namespace {

/// All that the indexes say of the zones.
struct Contents {
  void note(const recording::v1::Event& event) {
    if (event.has_build() && event.build() != runtime::this_build()) other_build = event.build();
    if (event.has_edition()) editions.insert(event.edition().number());
    if (event.has_presence()) tracks_by_name[event.presence().map()].insert(event.presence().zone());
    if (!event.has_opening()) return;
    tracks_by_name[event.opening().name()].insert(event.opening().zone());
    if (editions.contains(event.opening().edition())) openings.push_back(event.opening());
  }

  std::string other_build;
  std::set<std::uint64_t> editions;
  /// By their own, and by that of each map that they have had.
  std::map<std::string, std::set<std::uint32_t>> tracks_by_name;
  std::vector<recording::v1::Opening> openings;
};

std::string why_nothing_begins(const ReplayPlan& plan, const Contents& contents) {
  if (contents.tracks_by_name.empty()) return "the recording ends before its first tick";
  if (!plan.zone.empty() && !contents.tracks_by_name.contains(plan.zone))
    return fmt::format("the recording has no zone '{}'{}", plan.zone,
                       Guess(plan.zone).consider_all(contents.tracks_by_name | std::views::keys).hint());
  if (!contents.other_build.empty())
    return "it begins with a checkpoint, which only the build that recorded it can read";
  return plan.until ? fmt::format("the recording begins after tick {}", *plan.until)
                    : "the recording ends before its first checkpoint";
}

}  // namespace

Itinerary plan_itinerary(const ReplayPlan& plan, bool is_watched, const ReplayOutput& output) {
  Itinerary itinerary{runtime::recording_at(plan.path)};
  std::vector<std::string>& files = itinerary.files;
  Contents contents;
  std::string damage;
  try {
    if (const std::size_t first = runtime::first_after_any_gap(files); first > 0) {
      output.warning(
          fmt::format("a part is missing before {}, so the files before it are left out", files[first]));
      files.erase(files.begin(), files.begin() + static_cast<std::ptrdiff_t>(first));
    }
    runtime::read_indexes(files, [&](const recording::v1::Event& event) { contents.note(event); });
  } catch (const std::runtime_error& error) {
    // The replay finds that too, unless it ends earlier.
    damage = error.what();
  }
  itinerary.is_from_another_build = !contents.other_build.empty();
  if (itinerary.is_from_another_build)
    output.warning(fmt::format("this was recorded by another build, {}, and may not replay in this one, {}",
                               unicode::printable(contents.other_build), runtime::this_build()));

  const std::int64_t last = plan.until.value_or(INT64_MAX);
  const std::int64_t goal = plan.from > 0 || is_watched || !plan.until ? std::min(plan.from - 1, last) : last;
  const auto named = contents.tracks_by_name.find(plan.zone);
  for (const recording::v1::Opening& opening : contents.openings) {
    const bool is_wanted = plan.zone.empty() ||
                           (named != contents.tracks_by_name.end() && named->second.contains(opening.zone()));
    if (!is_wanted || (opening.has_state() && itinerary.is_from_another_build) || opening.tick() > last)
      continue;
    if (opening.tick() <= goal || !itinerary.starts.contains(opening.zone()))
      itinerary.starts[opening.zone()] = opening.tick();
  }
  if (itinerary.starts.empty())
    throw std::runtime_error(damage.empty() ? why_nothing_begins(plan, contents) : damage);
  return itinerary;
}

}  // namespace passerby::tools
