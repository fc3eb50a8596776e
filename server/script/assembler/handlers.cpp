#include "script/assembler/handlers.hpp"

#include <fmt/core.h>

#include "base/unicode.hpp"
#include "script/limits.hpp"

namespace passerby::script {
namespace {

/// They all start in one tick, whatever is left of its budget.
constexpr std::size_t most_for_an_event = 64;

std::uint32_t file_of(const Handler& handler) {
  return handler.site.file;
}

/// As an operand.
std::string spelling_of(const std::string& name) {
  const bool is_word = name.find_first_of(" :*<>=-") == std::string::npos;
  return unicode::printable(is_word ? name : '"' + name + '"');
}

}  // namespace

void Handlers::add(Handler handler, const std::string& name) {
  const auto fail = [&](const std::string& message) {
    throw SourceError(program_.locate(handler.site), message);
  };
  if (groups_.size() == limits::handlers && !group_of_event_.contains(handler.event))
    fail(fmt::format("a script may have {} handlers at most", limits::handlers));
  const auto [index, is_new] = group_of_event_.try_emplace(handler.event, groups_.size());
  std::vector<Handler>& members =
      (is_new ? groups_.emplace_back(Group{name}) : groups_[index->second]).members;
  if (!members.empty() && file_of(members.back()) == file_of(handler))
    fail(fmt::format("the event '{}' already has a handler", unicode::printable(name)));
  members.push_back(std::move(handler));
}

void Handlers::add(Stance stance, const std::string& name, Site site) {
  if (stances_[name].try_emplace(site.file, Said{stance, site}).first->second.stance != stance)
    throw SourceError(program_.locate(site),
                      fmt::format("this file both extends and overrides '{}'", unicode::printable(name)));
}

std::vector<Handler> Handlers::all() const {
  std::vector<Handler> handlers;
  for (const Group& group : groups_)
    handlers.insert(handlers.end(), group.members.begin(), group.members.end());
  return handlers;
}

void Handlers::settle(Diagnostics& diagnostics) {
  for (const Group& group : groups_) {
    std::map<std::uint32_t, Said>& said = stances_[group.name];
    for (const Handler& member : group.members) {
      if (const auto own = said.find(file_of(member)); own != said.end()) own->second.has_own = true;
    }
  }
  for (Group& group : groups_) settle(group, diagnostics);
  std::erase_if(groups_, [](const Group& group) { return group.members.empty(); });
  for (const Group& group : groups_) program_.handlers.push_back(group.members.back());
  warn_of_idle_stances(diagnostics);
}

void Handlers::warn_of_idle_stances(Diagnostics& diagnostics) {
  for (const auto& [name, by_file] : stances_) {
    for (const auto& [file, said] : by_file) {
      const bool extends = said.stance == Stance::extends;
      if (extends ? said.has_own : said.has_effect) continue;
      Guess guess = symbols_.guess(name);
      if (!said.has_own) guess.consider_keys(group_of_event_);
      diagnostics.warning(
          program_.locate(said.site),
          fmt::format("this does nothing, since {} '{}'{}",
                      extends ? "this file has no handler for" : "no file that this one includes handles",
                      unicode::printable(name), group_of_event_.contains(name) ? "" : guess.hint()));
    }
  }
}

void Handlers::settle(Group& group, Diagnostics& diagnostics) {
  std::vector<Handler>& members = group.members;
  std::ranges::sort(members, {}, [&](const Handler& each) { return ranks_.at(file_of(each)); });
  std::set<std::uint32_t> overriders;
  bool has_first_file_said = false;
  for (auto& [file, said] : stances_[group.name]) {
    if (said.has_own && std::ranges::count(members, file, file_of) == 0) continue;
    has_first_file_said = has_first_file_said || file == 0;
    if (said.stance == Stance::extends) continue;
    const auto is_included = [included = included_by(file)](const Handler& each) {
      return included[file_of(each)];
    };
    said.has_effect = said.has_effect || std::ranges::any_of(members, is_included);
    overriders.insert(file);
  }
  std::vector<Handler> of_companions;
  for (const std::uint32_t companion : companions_) {
    const std::vector<bool> included = included_by(companion, overriders);
    const auto others = std::ranges::stable_partition(
        members, [&](const Handler& each) { return file_of(each) == companion || included[file_of(each)]; });
    of_companions.insert(of_companions.end(), members.begin(), others.begin());
    members.erase(members.begin(), others.begin());
  }

  // A file speaks only for its own includes, and another may include the same file and want its handler.
  const std::vector<bool> wanted = included_by(0, overriders);
  std::erase_if(members, [&](const Handler& each) { return file_of(each) != 0 && !wanted[file_of(each)]; });

  if (members.size() > 1 && file_of(members.back()) == 0 && !has_first_file_said) {
    for (std::size_t index = 0; index + 1 < members.size(); ++index)
      diagnostics.warning(
          program_.locate(members.back().site),
          fmt::format("this drops the handler at {0}; write '.extend {1}' to run both, or "
                      "'.override {1}' if that is meant",
                      program_.locate(members[index].site).to_string(), spelling_of(group.name)));
    members.erase(members.begin(), members.end() - 1);
  }
  members.insert(members.end(), of_companions.begin(), of_companions.end());
  if (members.size() > most_for_an_event)
    diagnostics.error(program_.locate(members[most_for_an_event].site),
                      fmt::format("an event may have {} handlers at most", most_for_an_event));
}

std::vector<bool> Handlers::included_by(std::uint32_t file, const std::set<std::uint32_t>& dead_ends) const {
  std::vector<bool> included(program_.files.size());
  for (std::vector<std::uint32_t> frontier{file}; !frontier.empty();) {
    const auto direct = includes_.find(frontier.back());
    frontier.pop_back();
    if (direct == includes_.end() || dead_ends.contains(direct->first)) continue;
    for (const std::uint32_t next : direct->second) {
      if (!included[next]) frontier.push_back(next);
      included[next] = true;
    }
  }
  return included;
}

void Handlers::link(const std::vector<Address>& addresses) {
  for (std::size_t index = 0; index < groups_.size(); ++index) {
    const std::vector<Handler>& members = groups_[index].members;
    Handler& whole = program_.handlers[index];
    whole.entry = members.size() == 1 ? addresses[whole.entry] : static_cast<Address>(program_.code.size());
    if (members.size() == 1) continue;

    const Event* event = set_.find_event(whole.event);
    const bool shares_fiber = event != nullptr && event->shares_fiber;
    whole.receivers.clear();
    for (const Handler& member : members) {
      whole.receivers.resize(std::max(whole.receivers.size(), member.receivers.size()));
      for (std::size_t argument = 0; argument < member.receivers.size(); ++argument)
        whole.receivers[argument].push_back(member.receivers[argument].front());
      const Address entry = addresses[member.entry];
      if (shares_fiber && &member != &members.back()) {
        append({.op = Op::call, .a = {Bank::code, entry}, .b = {Bank::none, 0}}, member.site);
        continue;
      }
      if (&member != &members.back()) program_.forks.insert(static_cast<Address>(program_.code.size()));
      append({.op = Op::jump, .target = entry}, member.site);
    }
  }
}

void Handlers::append(Instruction step, Site site) {
  program_.code.push_back(step);
  program_.sites.push_back(site);
}

}  // namespace passerby::script
