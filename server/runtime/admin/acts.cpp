#include "runtime/admin/acts.hpp"

#include <algorithm>
#include <random>

#include <fmt/format.h>

#include "base/refusal.hpp"
#include "base/spelling.hpp"
#include "base/unicode.hpp"

namespace passerby::runtime::admin {
namespace {

constexpr std::size_t longest_argument = 1000;
constexpr std::size_t longest_json_argument = std::size_t{16} << 10;

std::string bare(std::string_view parameter) {
  parameter.remove_prefix(parameter.find_first_not_of('['));
  return std::string(parameter.substr(0, parameter.find_first_of(".]")));
}

}  // namespace

Caller Caller::with(const store::ApiToken& token, std::string address) {
  Caller caller{"api: " + token.name, store::Role::moderator, token.scope, std::move(address)};
  for (const Act& act : all_acts()) {
    if (std::ranges::count(token.scope, act.name) > 0) caller.role = std::max(caller.role, act.least_role);
  }
  return caller;
}

std::string Caller::why_not(const Act& act) const {
  if (!role) return "";
  if (!act.least_role) return "that takes the admin token";
  if (scope && std::ranges::count(*scope, act.name) == 0)
    return fmt::format("this token is only for: {}", fmt::join(*scope, ", "));
  return *role < *act.least_role
             ? fmt::format("that takes the role {}", store::role_names[raw(*act.least_role)])
             : "";
}

Json Act::answer_from(const std::string& outcome) const {
  return has_json_outcome ? Json::parse(outcome) : done(outcome);
}

std::string Act::usage() const {
  std::string text = name;
  for (const std::string_view parameter : parameters) text += ' ' + unicode::to_upper(parameter);
  return text;
}

Arguments Act::arguments_from(const std::vector<std::string>& words) const {
  const bool takes_rest = !parameters.empty() && parameters.back().find("...") != std::string_view::npos;
  if (words.size() > parameters.size() && !takes_rest)
    throw Refusal("bad_arguments", "that is too many words for: " + usage());
  Arguments arguments;
  for (std::size_t index = 0; index < words.size(); ++index) {
    std::string& value = arguments[bare(parameters[std::min(index, parameters.size() - 1)])];
    value += (index < parameters.size() ? "" : " ") + words[index];
  }
  check(arguments);
  return arguments;
}

void Act::check(const Arguments& arguments) const {
  const auto refuse = [this](const std::string& key, const char* problem) {
    throw Refusal("bad_arguments", fmt::format("'{}' {}; the form is: {}", key, problem, usage()));
  };
  for (const auto& [key, value] : arguments) {
    const bool pages = listing != nullptr && (key == "after" || key == "limit");
    if (!pages && std::ranges::count(parameters, key, bare) == 0) refuse(key, "is not known");
    if (!unicode::is_valid(value)) refuse(key, "is not UTF-8");
    if (key == "json" && value.size() > longest_json_argument) refuse(key, "has more than 16 KiB");
    if (key != "json" && key != "after" && unicode::length(value) > longest_argument)
      refuse(key, "has more than 1,000 characters");
  }
  for (const std::string_view parameter : parameters) {
    const auto given = arguments.find(bare(parameter));
    if (!parameter.starts_with('[') && (given == arguments.end() || given->second.empty()))
      refuse(bare(parameter), "is missing");
  }
}

void check_key(std::string_view key) {
  constexpr std::size_t longest_key = 255;
  if (key.empty() || key.size() > longest_key ||
      !std::ranges::all_of(key, [](char byte) { return byte >= ' ' && byte <= '~' && byte != '"'; }))
    throw Refusal("bad_arguments", "a key has from 1 to 255 printable ASCII characters, and no quote");
}

std::string new_key() {
  std::random_device entropy;
  return fmt::format("{:08x}{:08x}{:08x}", entropy(), entropy(), entropy());
}

bool leaves_doubt(std::string_view code) {
  return code == "timeout" || code == "failed" || code == "in_progress" || code == "unavailable" ||
         code == "busy";
}

const std::vector<Act>& all_acts() {
  static const std::vector<Act> all = [] {
    std::vector<Act> acts;
    for (const auto topic : {server_acts, recording_acts, zone_acts, player_acts, script_acts, account_acts,
                             access_acts, cluster_acts})
      std::ranges::copy(topic(), std::back_inserter(acts));
    return acts;
  }();
  return all;
}

const Act& act_named(std::string_view name) {
  Guess guess(name);
  for (const Act& act : all_acts()) {
    if (act.name == name) return act;
    guess.consider(act.name);
  }
  throw Refusal("unknown_command", fmt::format("there is no command '{}'{}", name, guess.hint()));
}

}  // namespace passerby::runtime::admin
