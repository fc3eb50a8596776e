#include "content/script_checks.hpp"

#include <fmt/core.h>

#include <ranges>

#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "content/behaviours.hpp"
#include "content/handler_checks.hpp"
#include "content/name_checks.hpp"
#include "script/analysis/checks.hpp"
#include "sim/definitions/category.hpp"
#include "sim/definitions/content.hpp"
#include "sim/language.hpp"

namespace passerby::content {
namespace {

namespace category = sim::category;
using script::Mention;
using script::Program;

using Names = std::set<std::string_view>;

Names mentioned_as(const Program& program, std::string_view kind) {
  Names names;
  for (const Mention& mention : program.mentions) {
    if (mention.category == kind) names.insert(mention.name);
  }
  return names;
}

std::string handler_hint(const Program& program, std::string_view event) {
  constexpr std::size_t most_handlers = 256;
  Guess guess(event);
  for (const script::Handler& handler : program.handlers | std::views::take(most_handlers))
    guess.consider(handler.event);
  return guess.hint();
}

/// Of those that a script raises on itself.
void warn_of_own_events(const Program& program, Diagnostics& diagnostics) {
  const Names started = mentioned_as(program, category::timer);
  const Names queried = mentioned_as(program, category::timer_query);
  for (const Mention& mention : program.mentions) {
    const std::string& name = mention.name;
    // A timer that is only looked at serves as a cooldown.
    const bool needs_handler = mention.category == category::death_callback ||
                               (mention.category == category::timer && !queried.contains(name));
    if (needs_handler && program.handler(name) == nullptr)
      diagnostics.warning(program.locate(mention.site),
                          fmt::format("this script has no '.on {}'{}", name, handler_hint(program, name)));
    if (mention.category == category::timer_query && !started.contains(name))
      diagnostics.warning(
          program.locate(mention.site),
          fmt::format("this script never starts the timer '{}'{}", name, handler_hint(program, name)));
  }
}

void warn_of_unheard_reasons(const script::Flow& flow, Diagnostics& diagnostics) {
  for (script::Address address = 0; address + 1 < flow.size(); ++address) {
    const script::Descriptor* builtin = flow.builtin_at(address);
    if (builtin != nullptr && builtin->name == "tell" &&
        flow.program.code[address + 1].op == script::Op::abort)
      diagnostics.warning(
          flow.program.locate(address),
          "the 'abort' after this takes it back; write 'refuse' with the text in place of both");
  }
}

void warn_of_deaf_panels(const Program& program, Diagnostics& diagnostics) {
  std::set<std::string> shown;
  for (const std::string_view name : mentioned_as(program, category::panel))
    shown.insert(".panel " + unicode::fold(name));
  for (const script::Handler& handler : program.handlers) {
    if (!handler.event.starts_with(".panel ") || shown.contains(handler.event) || shown.empty()) continue;
    if (const std::string hint = Guess(handler.event).consider_all(shown).hint(); !hint.empty())
      diagnostics.warning(program.locate(handler.site), "this script shows no panel of that name" + hint);
  }
}

void warn_of_stray_signals(const sim::Content& content, Diagnostics& diagnostics) {
  constexpr std::size_t most_comparisons = 2'000'000;
  Names raised;
  for (const script::Event& event : sim::language().events()) raised.insert(event.name);
  for (const auto& program : content.programs) {
    for (const std::string_view kind : {category::signal, category::timer, category::death_callback})
      raised.merge(mentioned_as(*program, kind));
  }
  std::size_t words_compared = 0;
  const auto hint = [&](std::string_view word, const auto& known) {
    return (words_compared += known.size()) < most_comparisons ? Guess(word).consider_all(known).hint() : "";
  };
  for (const auto& program : content.programs) {
    for (const Mention& mention : program->mentions) {
      if (mention.category != category::signal || content.handled_events.contains(mention.name)) continue;
      diagnostics.warning(
          program->locate(mention.site),
          fmt::format("no script handles '{}'{}", mention.name, hint(mention.name, content.handled_events)));
    }
    for (const script::Handler& handler : program->handlers) {
      if (raised.contains(handler.event) || handler.event.starts_with('.')) continue;
      // A handler that waits for a script yet to be written is fine. One that is a letter off is not.
      if (const std::string likely = hint(handler.event, raised); !likely.empty())
        diagnostics.warning(program->locate(handler.site),
                            fmt::format("nothing raises '{}'{}", handler.event, likely));
    }
  }
}

sim::Threshold threshold_of(const Program& program, const script::Handler& handler, Loading& loading) {
  const Location where = program.locate(handler.site);
  const sim::Condition condition =
      *sim::Condition::parse(std::string_view(handler.event).substr(sim::Threshold::directive.size()));
  sim::Threshold threshold{handler.event,
                           loading.use_stat(std::string(condition.stat), where),
                           condition.orders,
                           {condition.number},
                           condition.is_percentage};
  if (!condition.other_stat.empty())
    threshold.bound.stat = loading.use_stat(std::string(condition.other_stat), where);
  const world::Amount most = loading.content.stat(threshold.stat).most;
  if (condition.is_percentage && threshold.stat != world::StatId::hp && !most.stat &&
      most.number == world::largest_stat)
    throw SourceError(where, fmt::format(R"('{}' has no "max" to take a percentage of)", condition.stat));
  return threshold;
}

std::vector<sim::Threshold> thresholds_of(const Program& program, Loading& loading) {
  std::vector<sim::Threshold> thresholds;
  for (const script::Handler& handler : program.handlers) {
    if (program.code.empty() || !handler.event.starts_with(sim::Threshold::directive)) continue;
    loading.diagnostics.attempt([&] {
      if (thresholds.size() == sim::Threshold::most_in_a_script)
        throw SourceError(program.locate(handler.site),
                          fmt::format("a script may have {} of these at most", thresholds.size()));
      thresholds.push_back(threshold_of(program, handler, loading));
    });
  }
  return thresholds;
}

void warn_of_hidden_stats(const Program& program, const sim::Content& content, Diagnostics& diagnostics) {
  for (const script::SharedVariable& variable : program.shared_variables) {
    if (sim::language().scopes()[variable.scope].name == "player" && content.find_stat(variable.name))
      diagnostics.warning(
          program.locate(variable.site),
          fmt::format("this variable hides the player's stat '{}' from this script", variable.name));
  }
}

std::vector<script::Address> entries_with_player(const Program& program) {
  const Names callbacks = mentioned_as(program, category::death_callback);
  std::vector<script::Address> entries;
  for (const script::Handler& handler : program.handlers) {
    const script::Event* event = sim::language().find_event(handler.event);
    // A misspelt `talk` is warned of once, and not at each of its lines.
    const bool is_misspelt = event == nullptr && Guess(handler.event).consider("talk").found();
    if ((event != nullptr && event->has_player) || callbacks.contains(handler.event) || is_misspelt)
      entries.push_back(handler.entry);
  }
  return entries;
}

}  // namespace

void check_mentions(const Program& program, Loading& loading) {
  for (const Mention& mention : program.mentions) {
    loading.diagnostics.attempt([&] {
      const Location where = program.locate(mention.site);
      if (mention.category != category::script) return loading.require(mention.category, mention.name, where);
      if (!mention.name.empty())
        require_parameters({loading.use_script(mention.name, where)}, where, loading.content);
    });
  }
}

void check_saved_variables(const std::vector<std::shared_ptr<const Program>>& programs,
                           Diagnostics& diagnostics) {
  std::map<std::string, std::pair<const Program*, const script::SharedVariable*>> first_seen;
  for (const auto& program : programs) {
    for (const script::SharedVariable& variable : program->shared_variables) {
      if (program->code.empty()) break;
      const std::string name =
          fmt::format("{}.{}", sim::language().scopes()[variable.scope].name, variable.name);
      const auto& [other, first] = first_seen.try_emplace(name, program.get(), &variable).first->second;
      if (first->initial == variable.initial) continue;
      diagnostics.error(
          program->locate(variable.site),
          fmt::format("'{}' starts with another value at {}", name, other->locate(first->site).to_string()));
    }
  }
}

void check_scripts(Loading& loading, Extent extent) {
  const sim::Content& content = loading.content;
  Diagnostics& diagnostics = loading.diagnostics;
  for (const auto& program : content.programs) {
    check_mentions(*program, loading);
    loading.content.thresholds.push_back(thresholds_of(*program, loading));
  }
  check_saved_variables(content.programs, diagnostics);
  if (extent == Extent::whole_game) warn_of_stray_signals(content, diagnostics);
  if (extent == Extent::whole_game && !diagnostics.has_errors()) {
    warn_of_unknown_places_and_names(content, diagnostics);
    warn_of_idle_handlers(content, diagnostics);
  }

  const bool knows_players_scripts =
      std::ranges::none_of(std::array<std::string_view, 5>{"setting", category::item, category::skill,
                                                           category::status, category::projectile},
                           [&](std::string_view each) { return loading.unreadable.contains(each); });
  for (const auto& [name, id] : content.scripts) {
    const Program& program = content.program(id);
    // A library is checked as a part of each script that includes it.
    if (program.code.empty() || loading.libraries.contains(id)) continue;
    const script::Flow flow(program, sim::language());
    // A file of routines may be waiting for its first includer.
    if (extent == Extent::lone_script || loading.used.contains(id) || !entries_of(program).empty())
      warn_of_unreachable_code(flow, diagnostics);
    warn_of_endless_loops(flow, diagnostics);
    warn_of_split_bargains(flow, diagnostics);
    warn_of_unconditional_deals(flow, diagnostics);
    warn_of_unheard_reasons(flow, diagnostics);
    warn_of_own_events(program, diagnostics);
    warn_of_deaf_panels(program, diagnostics);
    warn_of_hidden_stats(program, content, diagnostics);
    if (extent == Extent::lone_script || loading.of_players.contains(id) || !knows_players_scripts) continue;
    Diagnostics of_player_uses;
    check_player_uses(flow, entries_with_player(program), of_player_uses);
    for (Diagnostic fault : of_player_uses.sorted()) {
      // It may be a part of the players' script that has fallen out of use.
      if (!loading.used.contains(id)) fault.severity = Severity::warning;
      diagnostics.add(std::move(fault));
    }
  }
}

}  // namespace passerby::content
