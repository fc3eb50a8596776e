#include "runtime/recording/report.hpp"

#include <map>
#include <set>

#include "base/names.hpp"
#include "runtime/files.hpp"
#include "runtime/recording/block_file.hpp"
#include "store/private_files.hpp"

namespace passerby::runtime {
namespace {

struct Excerpt {
  std::string zone;
  std::int64_t first_tick = 0;
  std::chrono::milliseconds first_unix_ms{};
  bool is_wanted = false;
  bool has_begun = false;
};

/// By track.
std::map<std::uint32_t, Excerpt> find_excerpts(const std::vector<std::string>& files, const std::string& name,
                                               std::chrono::system_clock::time_point since) {
  std::map<std::uint32_t, Excerpt> excerpts;
  std::set<std::uint64_t> editions;
  const std::string key = name_key(name);
  read_indexes(files, [&](const recording::Event& event) {
    if (event.has_edition()) editions.insert(event.edition().number());
    if (const recording::Opening& opening = event.opening();
        event.has_opening() && editions.contains(opening.edition())) {
      if (!excerpts.contains(opening.zone()) ||
          std::chrono::milliseconds(opening.unix_ms()) <= since.time_since_epoch())
        excerpts[opening.zone()] = {opening.name(), opening.tick(),
                                    std::chrono::milliseconds(opening.unix_ms()),
                                    name_key(opening.name()) == key};
    }
    const auto excerpt = event.has_presence() ? excerpts.find(event.presence().zone()) : excerpts.end();
    if (excerpt == excerpts.end()) return;
    excerpt->second.is_wanted = excerpt->second.is_wanted || name_key(event.presence().map()) == key;
    for (const std::string& each : event.presence().characters())
      excerpt->second.is_wanted = excerpt->second.is_wanted || name_key(each) == key;
  });
  std::erase_if(excerpts, [](const auto& each) { return !each.second.is_wanted; });
  return excerpts;
}

}  // namespace

Report write_report(const std::vector<std::string>& recording_files, const std::string& name,
                    std::chrono::system_clock::time_point since, const std::string& file) {
  std::map<std::uint32_t, Excerpt> excerpts = find_excerpts(recording_files, name, since);
  Report report{file};
  for (const auto& [track, excerpt] : excerpts) {
    report.zones.push_back(excerpt.zone);
    const auto age = std::chrono::system_clock::now().time_since_epoch() - excerpt.first_unix_ms;
    report.length = std::max(report.length, std::chrono::ceil<std::chrono::seconds>(age));
  }
  if (excerpts.empty()) return report;

  const auto belongs = [&](const recording::Event& event) {
    const std::optional<std::uint32_t> track = track_of(event);
    if (!track) return !event.has_end();
    const auto found = excerpts.find(*track);
    return found != excerpts.end() &&
           (found->second.has_begun ||
            (event.has_opening() && event.opening().tick() >= found->second.first_tick));
  };
  const store::UnfinishedFile unfinished(file);
  const PrivateFile out(unfinished.path(), PrivateFile::Start::at_its_end);
  out.append(recording_opening);
  read_blocks(
      recording_files,
      [&](const recording::Block& index) { return std::ranges::any_of(index.events(), belongs); },
      [&](recording::Block& block) {
        recording::Block kept;
        for (recording::Event& event : *block.mutable_events()) {
          if (!belongs(event)) continue;
          if (event.has_opening()) excerpts.at(event.opening().zone()).has_begun = true;
          *kept.add_events() = std::move(event);
        }
        out.append(pack_block(kept));
        return true;
      });
  recording::Block last;
  *last.add_events() = end_event("the report was saved");
  out.append(pack_block(last));
  unfinished.finish();
  return report;
}

}  // namespace passerby::runtime
