#include <fmt/ranges.h>

#include "content/numbers.hpp"
#include "runtime/admin/act_context.hpp"

namespace passerby::runtime::admin {
namespace {

constexpr std::int64_t most_minutes_in_a_report = 10'000;

Json record_here(ActContext& context, const Call& call) {
  if (call["switch"] == "off") {
    context.recorder.stop("it was turned off");
    return done("not recording");
  }
  const std::string problem = context.await(context.reloader.start_recording(), std::chrono::minutes(1));
  if (!problem.empty()) throw Refusal("not_possible", problem);
  // One that sleeps would otherwise be missing until it woke.
  for (const auto& [name, zone] : context.zones.running()) std::ignore = zone->look([](const sim::Zone&) {});
  return done("recording to " +
              std::filesystem::absolute(context.recorder.folder()).lexically_normal().string());
}

Json switch_recording(ActContext& context, const Call& call) {
  if (call["switch"] != "on" && call["switch"] != "off")
    throw Refusal("bad_arguments", "the forms are: record on, record off");
  return context.gather_messages(call, std::chrono::minutes(1));
}

std::chrono::minutes length_of_report(const Call& call) {
  if (call["minutes"].empty()) return Report::usual_length;
  const auto minutes = content::parse_number<std::int64_t>(call["minutes"], 1, most_minutes_in_a_report);
  if (!minutes)
    throw Refusal("bad_arguments", fmt::format("the minutes must be from 1 to {}", most_minutes_in_a_report));
  return std::chrono::minutes(*minutes);
}

Json report_here(ActContext& context, const Call& call) {
  const Report report = context.recorder.report(call["name"], length_of_report(call));
  Json reports = Json::array();
  if (!report.zones.empty())
    reports.push_back({{"file", report.file},
                       {"bytes", std::filesystem::file_size(report.file)},
                       {"seconds", report.length.count()},
                       {"zones", fmt::to_string(fmt::join(report.zones, ", "))}});
  return {{"reports", reports}};
}

Json save_report(ActContext& context, const Call& call) {
  Json reports = Json::array();
  for (const Share& share : context.gather(call, std::chrono::minutes(5))) {
    for (Json report : share.get()["reports"]) {
      if (!share.node.empty()) report["node"] = share.node;
      reports.push_back(std::move(report));
    }
  }
  if (reports.empty())
    throw Refusal("not_found",
                  context.recorder.is_recording()
                      ? "what is left of those minutes has no zone or character named '" + call["name"] + "'"
                      : "the server is not recording; `record on` starts that");
  return {{"reports", reports}};
}

}  // namespace

std::vector<Act> recording_acts() {
  using enum store::Role;
  using enum Act::Effect;
  using enum Act::Lane;
  return {
      {"record",
       {"switch"},
       admin,
       changes,
       slow,
       "Turns recording `on` or `off`",
       switch_recording,
       record_here},
      {"report",
       {"name", "[minutes]"},
       admin,
       pries,
       slow,
       "Saves the last minutes of a zone, or of a character's zones, as one recording",
       save_report,
       report_here},
  };
}

}  // namespace passerby::runtime::admin
