#include "tools/lone_run/lone_run.hpp"

#include <nlohmann/json.hpp>

namespace passerby::tools {
namespace {

using script::Stop;

const char* name_of(Stop stop) {
  switch (stop) {
    case Stop::waiting: return "running";
    case Stop::success: return "success";
    case Stop::failure: return "failure";
    case Stop::aborted: return "aborted";
    case Stop::faulted: return "fault";
  }
  return "";
}

}  // namespace

bool LoneRun::went_well() const {
  return faults == 0 && (main == Stop::success || main == Stop::waiting);
}

std::string LoneRun::to_json() const {
  nlohmann::ordered_json json{{"result", name_of(main)}, {"self", nullptr}};
  if (self) json["self"] = {{"name", self->name}, {"hp", self->hp}};
  return json.dump();
}

LoneRun run_alone(const sim::Content& content, Seed seed, std::optional<Ticks> most,
                  const std::function<void(const sim::LogLine&)>& on_line) {
  memory::Pool pool(content.rules.zone_pages());
  sim::Zone zone(content, content.start.zone, pool, seed);
  const std::vector<sim::ObjectReport> objects = zone.objects();
  if (objects.empty()) throw std::runtime_error("the zone has no room for the script");
  const ObjectId self = objects.front().id;
  const bool has_main = content.programs.front().main.has_value();

  LoneRun run;
  sim::TickInput input;
  sim::TickOutput output;
  for (Ticks passed; run.main == Stop::waiting && (!most || passed < *most); ++passed.count) {
    zone.step(input, output);
    input.Clear();
    for (const records::Envelope& envelope : output.envelopes) {
      if (envelope.to() == records::address::zone(content.start.zone)) *input.add_envelopes() = envelope;
    }
    for (const sim::LogLine& line : output.log) {
      run.faults += line.kind == sim::LogLine::Kind::fault ? 1 : 0;
      on_line(line);
    }
    const auto ended = std::ranges::find(output.ended, self, &sim::MainEnded::object);
    if (ended != output.ended.end()) {
      run.main = ended->how;
    } else if (!zone.inspect(self) || (!has_main && zone.census().fibers == 0)) {
      // It was despawned, or has only handlers and nothing is left to raise them.
      run.main = run.faults == 0 ? Stop::success : Stop::faulted;
    }
  }
  run.self = zone.inspect(self);
  return run;
}

}  // namespace passerby::tools
