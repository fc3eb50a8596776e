// Sessions, passwords and API tokens. A secret is only in the first answer, and never in the one that is
// stored.
#include <fmt/format.h>

#include <set>
#include <sstream>

#include "base/time_text.hpp"
#include "runtime/admin/enforcement.hpp"
#include "store/accounts/passwords.hpp"

namespace passerby::runtime::admin {
namespace {

store::Command command_saying(const Call& call, std::string message) {
  store::Command command = command_for(call);
  command.answer = as_line(done(std::move(message)));
  return command;
}

/// It goes by the store, since a repeat of the command must not disconnect one who has logged in again.
Json log_out_here(ActContext& context, const Call& call) {
  const AccountId account = context.character(call["name"]).account;
  const std::vector<store::Session> sessions = context.store.sessions(account);
  const SessionId oldest = sessions.empty() ? SessionId{UINT64_MAX} : sessions.front().id;
  context.ask_every_gate([=](Gate& gate) { return gate.log_out(account, oldest); });
  return {};
}

Json log_out(ActContext& context, const Call& call) {
  const store::Command command = command_saying(call, "their sessions have ended");
  context.store.end_sessions(subordinate(context, call), &command);
  enforce(context, call);
  return Json::parse(command.answer);
}

Json reset_here(ActContext& context, const Call& call) {
  context.gateway.authenticator().forgive(context.character(call["name"]).account);
  return log_out_here(context, call);
}

Json reset_password(ActContext& context, const Call& call) {
  constexpr std::size_t random_bytes = 10;
  const store::Account account = context.store.account(subordinate(context, call));
  if (account.password_hash.empty())
    throw Refusal("no_password",
                  "that account logs in by ticket, and so its password is the login service's");
  const std::string password = store::new_secret(random_bytes);
  const store::Command command = command_saying(
      call,
      fmt::format("{} has a new password, which is shown only once", account.characters.front().name.shown));
  context.store.reset_password(account.id, store::hash_password(password), command);
  enforce(context, call);
  Json answer = Json::parse(command.answer);
  answer["password"] = password;
  return answer;
}

std::vector<std::string> scope_from(std::string words) {
  std::ranges::replace(words, ',', ' ');
  std::set<std::string> scope;
  std::istringstream list(words);
  for (std::string word; list >> word; scope.insert(word)) {
    if (!act_named(word).least_role)
      throw Refusal("bad_arguments", "only the admin token may use `" + word + '`');
  }
  if (scope.empty()) throw Refusal("bad_arguments", "name the commands that the token is for");
  return {scope.begin(), scope.end()};
}

Json make_token(ActContext& context, const Call& call) {
  constexpr std::size_t longest_name = 64;
  const std::string name = call["name"];
  const auto is_plain = [](unsigned char byte) {
    return std::isalnum(byte) != 0 || byte == '_' || byte == '-' || byte == '.';
  };
  if (name.size() > longest_name || !std::ranges::all_of(name, is_plain))
    throw Refusal("bad_arguments", "a token's name has up to 64 ASCII letters, digits and _ - .");
  const std::string secret = store::new_secret();
  const store::Command command = command_saying(call, "the token is shown only once");
  context.store.add_api_token({name, store::digest_of_secret(secret), scope_from(call["commands"]),
                               std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now())},
                              command);
  enforce(context, call);
  Json answer = Json::parse(command.answer);
  answer["token"] = secret;
  return answer;
}

Json revoke_token(ActContext& context, const Call& call) {
  const store::Command command = command_saying(call, "revoked");
  context.store.remove_api_token(call["name"], command);
  enforce(context, call);
  return Json::parse(command.answer);
}

Json list_tokens(ActContext& context, const Call& /*call*/) {
  Json rows = Json::array();
  for (const store::ApiToken& token : context.store.api_tokens())
    rows.push_back({{"name", token.name},
                    {"commands", fmt::to_string(fmt::join(token.scope, " "))},
                    {"made", time_as_text(token.made)}});
  return {{"tokens", std::move(rows)}};
}

}  // namespace

std::vector<Act> access_acts() {
  using enum store::Role;
  using enum Act::Effect;
  using enum Act::Lane;
  constexpr std::nullopt_t admin_token = std::nullopt;
  return {
      {"logout",
       {"name"},
       moderator,
       stores,
       in_order,
       "Ends all of an account's sessions",
       log_out,
       log_out_here},
      {"reset",
       {"name"},
       admin,
       stores,
       in_order,
       "Gives an account a new password, and shows it",
       reset_password,
       reset_here},
      {"token",
       {"name", "commands..."},
       admin_token,
       stores,
       in_order,
       "Makes an API token for those commands alone",
       make_token,
       enforce_here},
      {"tokens", {}, admin_token, looks, in_order, "Lists the API tokens", list_tokens},
      {"revoke", {"name"}, admin_token, stores, in_order, "Ends an API token", revoke_token, enforce_here},
  };
}

}  // namespace passerby::runtime::admin
