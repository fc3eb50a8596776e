#include "tools/lone_run/lone_run.hpp"

#include <nlohmann/json.hpp>

#include "tools/sandbox/sandbox.hpp"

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

LoneRun run_alone(const content::Game& game, Seed seed, std::optional<Ticks> most,
                  const std::function<void(const sim::LogLine&)>& on_line, runtime::Onlooker* onlooker) {
  const sim::Content& content = *game.content;
  Sandbox sandbox(game, seed, Sandbox::Maps::start_only);
  if (onlooker != nullptr) sandbox.show_to(*onlooker);
  const sim::Zone& zone = sandbox.zone(content.start.zone);
  const std::vector<sim::ObjectReport> objects = zone.objects();
  if (objects.empty()) throw std::runtime_error("the zone has no room for the script");
  const ObjectId self = objects.front().id;
  const bool has_main = content.programs.front()->main.has_value();

  LoneRun run;
  sandbox.on_line = [&](const sim::LogLine& line) {
    run.faults += line.kind == sim::LogLine::Kind::fault ? 1 : 0;
    on_line(line);
  };
  const sim::TickOutput& output = sandbox.last_output(content.start.zone);
  for (Ticks passed; run.main == Stop::waiting && (!most || passed < *most); ++passed.count) {
    sandbox.step();
    const auto ended = std::ranges::find(output.ended, self, &sim::MainEnded::object);
    if (ended != output.ended.end()) {
      run.main = ended->how;
    } else if (!zone.inspect(self) || (!has_main && zone.census().fibers + zone.census().timers == 0)) {
      // It was despawned, or has only handlers and nothing is left to raise them.
      run.main = run.faults == 0 ? Stop::success : Stop::faulted;
    }
  }
  run.self = zone.inspect(self);
  return run;
}

}  // namespace passerby::tools
