#include "tools/lone_run/lone_run.hpp"

#include <nlohmann/json.hpp>

#include "sim/realm/realm.hpp"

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

/// The realm, and a store that is done at once and keeps nothing.
class Surroundings {
 public:
  explicit Surroundings(const sim::Content& content)
      : zone_(records::address::zone(content.start.zone)), realm_(content, {}) {}

  /// Makes the zone's next input from its output. The realm's log lines join the zone's.
  void answer(sim::TickOutput& output) {
    input.Clear();
    carry_out(output, input);
    // Most ticks of a long wait have nothing for the realm.
    if (realm_input_.envelopes().empty() && realm_input_.stored_commit() == 0) return;
    sim::RealmOutput realm_output;
    realm_.step(std::exchange(realm_input_, {}), realm_output);
    carry_out(realm_output, realm_input_);
    output.log.insert(output.log.end(), realm_output.log.begin(), realm_output.log.end());
  }

  sim::TickInput input;

 private:
  template <class Output, class Input>
  void carry_out(const Output& output, Input& senders_input) {
    for (const records::Envelope& envelope : output.envelopes) deliver(envelope);
    if (!output.commit) return;
    senders_input.set_stored_commit(output.commit->number());
    for (const records::Envelope& envelope : output.commit->envelopes()) deliver(envelope);
  }

  void deliver(const records::Envelope& envelope) {
    if (envelope.to() == zone_) *input.add_envelopes() = envelope;
    if (envelope.to() == records::address::realm) *realm_input_.add_envelopes() = envelope;
  }

  std::string zone_;
  sim::Realm realm_;
  sim::RealmInput realm_input_;
};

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
  sim::Zone zone(content, content.start.zone, pool, seed, {});
  Surroundings surroundings(content);
  const std::vector<sim::ObjectReport> objects = zone.objects();
  if (objects.empty()) throw std::runtime_error("the zone has no room for the script");
  const ObjectId self = objects.front().id;
  const bool has_main = content.programs.front().main.has_value();

  LoneRun run;
  sim::TickOutput output;
  for (Ticks passed; run.main == Stop::waiting && (!most || passed < *most); ++passed.count) {
    zone.step(surroundings.input, output);
    surroundings.answer(output);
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
