#include "store/accounts/accounts.hpp"

#include "base/names.hpp"
#include "base/refusal.hpp"
#include "store/accounts/passwords.hpp"
#include "store/accounts/tickets.hpp"

namespace passerby::store {
namespace {

constexpr std::size_t most_password_bytes = 1024;

[[noreturn]] void name_taken() {
  throw Refusal("name_taken", "that name, or one too like it, is taken");
}

Name checked(const std::string& name) {
  check_name(name);
  return {name, name_key(name)};
}

void check_password(const std::string& password) {
  if (password.empty() || password.size() > most_password_bytes) {
    throw Refusal("bad_password",
                  "a password has from 1 to " + std::to_string(most_password_bytes) + " bytes");
  }
}

}  // namespace

AccountId Accounts::sign_up(const std::string& name, const std::string& password) const {
  const Name wanted = checked(name);
  check_password(password);
  // Asked first only to spare the hashing. The store decides between two who come at once.
  if (store_.find_character(wanted.key)) name_taken();
  const std::optional<Identity> identity = store_.create_account({wanted, hash_password(password)});
  if (!identity) name_taken();
  return identity->account;
}

AccountId Accounts::log_in(const std::string& name, const std::string& password, const Caller& caller) {
  const std::string key = name_key(name);
  const std::optional<AccountId> id = store_.find_by_name(key);
  const Account account = id ? store_.account(*id) : Account();
  verify(account, key, password, caller);
  return account.id;
}

AccountId Accounts::redeem(const std::string& token, std::chrono::sys_seconds now) const {
  if (rules_.ticket_secret.empty())
    throw Refusal("bad_ticket", "this server takes no tickets: it has no ticket_secret");
  const Ticket ticket = read_ticket(token, rules_.ticket_secret, now);
  if (const std::optional<AccountId> known = store_.find_by_subject(ticket.subject)) return *known;
  if (const auto made = store_.create_account({checked(ticket.name), "", ticket.subject}))
    return made->account;
  // The same user may have come twice at once.
  const std::optional<AccountId> twin = store_.find_by_subject(ticket.subject);
  if (!twin) name_taken();
  return *twin;
}

Identity Accounts::choose_character(AccountId account, const std::string& name) const {
  const std::string key = name_key(name);
  for (const CharacterName& character : store_.account(account).characters) {
    if (name.empty() || character.name.key == key) return {account, character.id, character.name.shown};
  }
  throw Refusal("unknown_character", "this account has no character of that name");
}

std::vector<std::string> Accounts::character_names(AccountId account) const {
  std::vector<std::string> names;
  for (const CharacterName& character : store_.account(account).characters)
    names.push_back(character.name.shown);
  return names;
}

void Accounts::add_character(AccountId account, const std::string& name) const {
  if (character_names(account).size() >= rules_.most_characters) {
    throw Refusal("too_many_characters",
                  "an account may have " + std::to_string(rules_.most_characters) + " characters");
  }
  if (!store_.create_character(account, checked(name))) name_taken();
}

void Accounts::change_password(AccountId account, const std::string& current, const std::string& replacement,
                               const Caller& caller) {
  check_password(replacement);
  const Account stored = store_.account(account);
  verify(stored, stored.characters.front().name.key, current, caller);
  store_.set_password(account, hash_password(replacement));
}

void Accounts::verify(const Account& account, const std::string& name_key, const std::string& password,
                      const Caller& caller) {
  throttle_.check(name_key, caller);
  if (account.password_hash.empty() || !password_matches(account.password_hash, password)) {
    throttle_.on_failure(name_key, caller);
    throw Refusal("bad_login", "the name or the password is wrong");
  }
  throttle_.on_success(name_key, caller);
}

}  // namespace passerby::store
