#include "runtime/debugging/breakpoints.hpp"

#include <fmt/format.h>

#include <regex>

#include "base/unicode.hpp"
#include "runtime/debugging/expression.hpp"
#include "sim/core/core.hpp"
#include "sim/language.hpp"

namespace passerby::runtime::debugging {
namespace {

std::string text_in(const Json& given, const char* key) {
  return given.contains(key) && given[key].is_string()
             ? std::string(unicode::trimmed(given[key].get<std::string>()))
             : "";
}

/// `3` is the third time alone, and `% 3` every third.
std::string hit_condition_in(const std::string& given) {
  if (given.empty()) return "";
  std::smatch parts;
  if (given.size() > 32 || !std::regex_match(given, parts, std::regex(R"((==?|[<>]=?|%)? *([1-9]\d{0,17}))")))
    throw Mistake("a hit count is like 3, >= 3 or % 3");
  return parts[1] == "%" ? given + " == 0" : (parts[1].matched ? given : "== " + given);
}

/// Gives the protocol's `Breakpoint` for what `add` makes of it.
template <class Adder>
Json verdict_on(std::int32_t id, const Adder& add) try {
  Json verdict{{"id", id}, {"verified", true}};
  add(verdict);
  return verdict;
} catch (const Mistake& mistake) {
  return {{"id", id}, {"verified", false}, {"message", mistake.what()}};
}

}  // namespace

Breakpoint::Breakpoint(std::int32_t its_id, const Json& given)
    : id(its_id),
      condition(text_in(given, "condition")),
      hit_condition(hit_condition_in(text_in(given, "hitCondition"))),
      log_message(text_in(given, "logMessage")) {}

bool Breakpoint::is_hit(const Vantage& from, std::string& problem) try {
  if (!condition.empty() && evaluate(condition, from) == 0) return false;
  ++hits;
  return hit_condition.empty() || evaluate(fmt::format("{} {}", hits, hit_condition), from) != 0;
} catch (const Mistake& mistake) {
  problem = fmt::format("its condition: {}", mistake.what());
  return true;
}

std::optional<std::string> Watch::id_for(const std::string& name, const Vantage& from,
                                         Moment fibers_first_run) {
  if (!from.read(name)) return std::nullopt;
  const std::string root = unicode::fold(name.substr(0, name.find('.')));
  const bool is_local = std::ranges::any_of(
      from.locals().items(), [&](const auto& each) { return unicode::fold(each.key()) == root; });
  const bool is_the_players = root == "bag" || root == "player" || root == "account";
  const auto* player =
      is_the_players ? from.player() : sim::as<sim::Player>(from.core->population.find(from.subject.self));
  Json target{{"name", name}};
  if (is_local) {
    target["fiber"] = raw(fibers_first_run);
  } else if (root == "zone") {
    target["zone"] = from.core->zone.host;
  } else if (root != "world" && player != nullptr) {
    target["character"] = player->record->id();
  } else if (root != "world") {
    target.update({{"zone", from.core->zone.host}, {"object", raw(from.subject.self)}});
  }
  return as_line(target);
}

Watch::Watch(std::int32_t its_id, const Json& given)
    : Breakpoint(its_id, given),
      target(Json::parse(given.at("dataId").get<std::string>())),
      name(target.at("name")) {}

std::optional<std::string> Watch::look(const Vantage& running, Moment fibers_first_run) {
  sim::Core& core = *running.core;
  if (target.size() == 1 || target.value("zone", core.zone.host) != core.zone.host) return std::nullopt;
  ObjectId owner{target.value("object", std::uint64_t{0})};
  if (target.contains("character")) {
    const sim::Player* player =
        core.population.player_of(CharacterId{target["character"].get<std::uint64_t>()});
    if (player == nullptr) return std::nullopt;
    owner = player->id;
  }
  if (target.contains("fiber") && (running.fiber == nullptr || target["fiber"] != raw(fibers_first_run)))
    return std::nullopt;

  // A guest script works on copies of its owner's variables.
  const bool is_through_fiber =
      target.contains("fiber") || (running.subject.self == owner && name.starts_with("self."));
  const Vantage from = is_through_fiber ? running : Vantage::of(core, owner);
  std::optional<Json> now = from.read(name);
  // A saved variable that was never set has no value without a script to declare it.
  const bool is_saved =
      name.starts_with("zone.") || name.starts_with("player.") || name.starts_with("account.");
  if (!now && is_saved) now = Json(Json::value_t::discarded);
  if (!now || (now->is_discarded() && value.is_discarded())) return std::nullopt;
  const Json old = std::exchange(value, std::move(*now));
  if (old.is_null() || value.is_discarded() || old == value) return std::nullopt;
  return fmt::format("{} goes from {} to {}", name, old.is_discarded() ? "its default" : from.show(old),
                     from.show(value));
}

bool Watch::is_written_by(const script::Program& program, const script::Instruction& step) const {
  if (target.size() > 1) return false;
  const auto is_it = [&](script::Operand operand) {
    if (operand.bank != script::Bank::shared) return false;
    const script::SharedVariable& variable = program.shared_variables[operand.index];
    return unicode::fold(name + '.')
        .starts_with(fmt::format("{}.{}.", sim::language().scopes()[variable.scope].name, variable.name));
  };
  if (step.op == script::Op::set_shared || step.op == script::Op::add_shared) return is_it(step.a);
  return step.op == script::Op::builtin &&
         std::ranges::any_of(std::span(program.arguments).subspan(step.a.index, step.b.index), is_it);
}

Json Breakpoints::set_lines(const Json& arguments, const Sources& sources) {
  const Sources::Shown shown = sources.shown_as(arguments.at("source"));
  InFile& file = by_source_[{shown.key, shown.reference}] = {shown};
  placed_.clear();
  Json verdicts = Json::array();
  for (const Json& given : arguments.value("breakpoints", Json::array())) {
    verdicts.push_back(verdict_on(++last_id_, [&](Json& verdict) {
      file.lines.emplace(given.at("line"), Breakpoint(last_id_, given));
      const std::optional<std::uint32_t> line = sources.line_to_show(shown, given.at("line"));
      if (!line) throw Mistake("nothing from here on is run by this program");
      verdict["line"] = *line;
    }));
  }
  return {{"breakpoints", verdicts}};
}

Json Breakpoints::set_data(const Json& arguments) {
  watches.clear();
  Json verdicts = Json::array();
  for (const Json& given : arguments.at("breakpoints"))
    verdicts.push_back(
        verdict_on(++last_id_, [&](Json& /*verdict*/) { watches.emplace_back(last_id_, given); }));
  return {{"breakpoints", verdicts}};
}

Json Breakpoints::set_exceptions(const Json& arguments) {
  stops_at_faults = !arguments.at("filters").empty();
  return Json::object();
}

std::span<Breakpoint* const> Breakpoints::at(const Outline& outline, const Outline::Statement& statement,
                                             const Sources& sources) {
  const auto [placed, is_new] = placed_.try_emplace({&outline, statement.file});
  for (auto& [source, file] : by_source_) {
    if (!is_new || file.shown.key != outline.keys[statement.file]) continue;
    for (auto& [asked, breakpoint] : file.lines) {
      if (const auto line = sources.line_in(outline.program->files[statement.file].text(), file.shown, asked))
        placed->second[*line].push_back(&breakpoint);
    }
  }
  const auto found = placed->second.find(statement.line);
  return found == placed->second.end() ? std::span<Breakpoint* const>() : found->second;
}

void Breakpoints::forget_the_past() {
  for (auto& [source, file] : by_source_) {
    for (auto& [line, breakpoint] : file.lines) breakpoint.hits = 0;
  }
  for (Watch& watch : watches) {
    watch.hits = 0;
    watch.value = watch.before_run = nullptr;
  }
}

}  // namespace passerby::runtime::debugging
