#include "runtime/debugging/standstill.hpp"

#include <fmt/format.h>

#include "runtime/debugging/breakpoints.hpp"
#include "runtime/debugging/expression.hpp"
#include "runtime/inspection/objects.hpp"
#include "sim/core/core.hpp"

namespace passerby::runtime::debugging {
namespace {

/// An editor lists them all at each stop.
constexpr std::size_t most_threads = 200;
constexpr std::size_t most_members = 1000;

std::string title_of(const Standstill::Thread& thread) {
  const Vantage& from = thread.vantage;
  if (from.fiber == nullptr)
    return fmt::format("{}, tick {}", from.core->zone.host, from.core->zone.now.number);
  const bool is_for_another = from.player() != nullptr && from.subject.player != from.subject.self;
  return fmt::format("{}{}: {}", from.show(Vantage::reference_to(from.subject.self)),
                     is_for_another ? fmt::format(", for {}", from.player()->name.view()) : "",
                     from.fiber->image->program().name);
}

Json objects_of(const Vantage& from, world::Kind kind) {
  Json all = Json::object();
  for (const world::ObjectHead* object : from.core->population.columns().object) {
    const Json reference = Vantage::reference_to(object->id);
    if (object->kind == kind && !object->retired && all.size() < most_members)
      all[kind == world::Kind::player ? std::string(object->name.view()) : from.show(reference)] = reference;
  }
  return all;
}

}  // namespace

Standstill::Standstill(Thread stopped, std::vector<sim::Core*> zones, Trails& trails, Sources& sources)
    : sources_(sources), zones_(std::move(zones)) {
  for (sim::Core* core : zones_) {
    const auto id = static_cast<std::int32_t>(threads_.size() + 1);
    threads_.emplace(id, Thread{{core}});
    if (core == stopped.vantage.core) stopped_ = id;
  }
  if (stopped.trail != nullptr) threads_.emplace(stopped_ = stopped.trail->thread, stopped);
  for (sim::Core* core : zones_) add_fibers_of(*core, trails);
}

/// Those that have a player come first, since a crowd of idlers may not all fit.
void Standstill::add_fibers_of(sim::Core& core, Trails& trails) {
  const script::Fiber* running = threads_.at(stopped_).vantage.fiber;
  for (const bool with_player : {true, false}) {
    core.population.for_each_character([&](const sim::Character& owner) {
      for (const sim::Task& task : owner.tasks) {
        if (&task.fiber == running || (task.player != ObjectId::none) != with_player ||
            threads_.size() >= zones_.size() + most_threads)
          continue;
        Trail& trail = trails.of(task.fiber);
        threads_.emplace(trail.thread, Thread{Vantage::of(core, task), &trail, where_it_waits(core, task)});
      }
    });
  }
}

const Standstill::Thread& Standstill::thread(std::int32_t id) const {
  const auto found = threads_.find(id);
  if (found == threads_.end()) throw Mistake("that fiber has ended");
  return found->second;
}

Json Standstill::threads(const Json& /*arguments*/) {
  Json all = Json::array();
  for (const auto& [id, each] : threads_) all.push_back({{"id", id}, {"name", title_of(each)}});
  return {{"threads", all}};
}

Json Standstill::stack_trace(const Json& arguments) {
  Thread at = thread(arguments.at("threadId"));
  const script::Fiber* fiber = at.vantage.fiber;
  const std::size_t total = fiber == nullptr ? 1 : fiber->depth + 1;
  const std::size_t wanted = arguments.value("levels", std::size_t{0});
  Json frames = Json::array();
  for (at.vantage.level = arguments.value("startFrame", std::size_t{0});
       at.vantage.level < total && (wanted == 0 || frames.size() < wanted); ++at.vantage.level) {
    frames_.push_back(at);
    Json frame{{"id", frames_.size()}, {"name", title_of(at)}, {"line", 0}, {"column", 0}};
    if (fiber != nullptr) {
      const script::Frame* call = at.vantage.inner_frame();
      const Location where = fiber->image->program().locate(call != nullptr ? call->call : at.at);
      frame.update({{"source", sources_.describe(where)},
                    {"line", where.position.line},
                    {"column", where.position.column}});
      if (const script::Routine* routine = at.vantage.routine())
        frame["name"] = routine->name.empty() ? "a label" : routine->name;
    }
    frames.push_back(std::move(frame));
  }
  return {{"stackFrames", frames}, {"totalFrames", total}};
}

const Standstill::Thread& Standstill::frame_in(const Json& arguments) const {
  if (!arguments.contains("frameId")) return thread(stopped_);
  const std::size_t id = arguments["frameId"];
  if (id == 0 || id > frames_.size()) throw Mistake("that frame is gone");
  return frames_[id - 1];
}

Json Standstill::scopes(const Json& arguments) {
  const Thread& at = frame_in(arguments);
  const Vantage& from = at.vantage;
  Json all = Json::array();
  const auto add = [&](const char* name, Json members, std::optional<std::string> prefix = "") {
    if (const std::size_t reference = number({at, std::move(members), std::move(prefix)}); reference != 0)
      all.push_back({{"name", name}, {"variablesReference", reference}, {"expensive", false}});
  };
  add("Fiber", from.locals());
  add("Self", from.own());
  add("Saved", from.saved());
  add("Bag", from.bag());
  if (from.fiber == nullptr) {
    add("Players", objects_of(from, world::Kind::player), std::nullopt);
    add("NPCs", objects_of(from, world::Kind::npc), std::nullopt);
  } else {
    Json objects{{"self", Vantage::reference_to(from.subject.self)}};
    if (from.player() != nullptr) objects["player"] = Vantage::reference_to(from.subject.player);
    add("Objects", std::move(objects));
  }
  return {{"scopes", all}};
}

Standstill::Branch Standstill::branch_for(const Thread& from, ObjectId object) const {
  const Vantage its = Vantage::of(*from.vantage.core, object);
  Json members = its.bag();
  for (const Json& part : {its.own(), its.saved(), its.properties()}) members.update(part);
  if (const sim::Player* player = its.player()) {
    describe_belongings(*player->record, members["(belongings)"]);
    members["(belongings)"].erase("saved");
  }
  return {{its}, std::move(members), ""};
}

std::size_t Standstill::number(Branch branch) {
  if (!branch.members.is_structured() || branch.members.empty()) return 0;
  branches_.push_back(std::move(branch));
  return branches_.size();
}

Json Standstill::variables(const Json& arguments) {
  Branch& branch = branches_.at(arguments.at("variablesReference").get<std::size_t>() - 1);
  // Only when it is opened, since objects refer to each other.
  if (const std::optional<ObjectId> object = Vantage::referent_of(branch.members))
    branch = branch_for(branch.from, *object);
  Json all = Json::array();
  for (const auto& [key, value] : branch.members.items()) {
    if (all.size() == most_members) {
      all.push_back({{"name", "…"},
                     {"value", fmt::format("{} in all", branch.members.size())},
                     {"variablesReference", 0}});
      break;
    }
    const std::optional<std::string> inner =
        branch.prefix ? std::optional(*branch.prefix + key + '.') : std::nullopt;
    all.push_back({{"name", key},
                   {"value", branch.from.vantage.show(value)},
                   {"variablesReference", number({branch.from, value, inner})}});
    if (branch.prefix && branch.from.vantage.fiber != nullptr)
      all.back()["evaluateName"] = *branch.prefix + key;
  }
  return {{"variables", all}};
}

Json Standstill::evaluate(const Json& arguments) {
  const Thread& at = frame_in(arguments);
  const std::string expression = arguments.at("expression");
  const Json value = debugging::evaluate(expression, at.vantage);
  return {{"result", at.vantage.show(value)}, {"variablesReference", number({at, value, expression + '.'})}};
}

Json Standstill::data_breakpoint_info(const Json& arguments) {
  const std::size_t reference = arguments.value("variablesReference", std::size_t{0});
  const Branch holder = reference != 0 ? branches_.at(reference - 1) : Branch{frame_in(arguments), {}, ""};
  const std::string name = holder.prefix.value_or("") + arguments.at("name").get<std::string>();
  const Moment first_run = holder.from.trail != nullptr ? holder.from.trail->first_run : Moment::none;
  const std::optional<std::string> id =
      holder.prefix ? Watch::id_for(name, holder.from.vantage, first_run) : std::nullopt;
  if (!id)
    return {{"dataId", nullptr},
            {"description", "only a variable, a property or a count in a bag can be watched"}};
  return {{"dataId", *id}, {"description", name}, {"accessTypes", {"write"}}};
}

}  // namespace passerby::runtime::debugging
