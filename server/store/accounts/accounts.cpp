#include "store/accounts/accounts.hpp"

#include <fmt/core.h>

#include "base/names.hpp"
#include "base/refusal.hpp"
#include "base/unicode.hpp"
#include "store/accounts/passwords.hpp"

namespace passerby::store {
namespace {

constexpr std::size_t most_password_bytes = 1024;

[[noreturn]] void name_taken() {
  throw Refusal("name_taken", phrase("That name, or one too like it, is taken."));
}

Name checked(const std::string& name, const NameCheck& check = {}) {
  check_name(name);
  if (check) return checked(check(name));
  return {name, name_key(name)};
}

}  // namespace

Proof Accounts::sign_up(const std::string& name, const std::string& password, const Caller& caller,
                        const NameCheck& check) {
  check_name(name);
  check_new_password(password);
  const Name wanted = checked(name, check);
  // Asked first only to spare the hashing. The store decides between two who come at once.
  if (store_.find_character(wanted.key)) name_taken();
  const std::string hash = hash_password(password);
  const std::optional<Identity> identity = store_.create_account({wanted, hash});
  if (!identity) name_taken();
  throttle_.on_success(wanted.key, caller);
  return {identity->account, hash};
}

Proof Accounts::log_in(const std::string& name, const std::string& password, const Caller& caller) {
  const std::string key = name_key(name);
  throttle_.check(key, caller);
  const std::optional<AccountId> id = store_.find_by_name(key);
  const std::string hash = id ? store_.account(*id).password_hash : "";
  if (hash.empty() || !password_matches(hash, password)) {
    throttle_.on_failure(key, caller);
    throw Refusal("bad_login", phrase("The name or the password is wrong."));
  }
  throttle_.on_success(key, caller);
  return {*id, hash};
}

Proof Accounts::redeem(const Ticket& ticket, const std::string& wanted_name, const NameCheck& check) const {
  return {.account = account_for(ticket, wanted_name, check),
          .ticket_digest = ticket.id.empty() ? "" : digest_of_secret(ticket.id),
          .ticket_expiry = ticket.expiry};
}

AccountId Accounts::account_for(const Ticket& ticket, const std::string& wanted_name,
                                const NameCheck& check) const {
  if (const std::optional<AccountId> known = store_.find_by_subject(ticket.subject)) return *known;
  try {
    return make_account(ticket.subject, checked(ticket.name, check));
  } catch (const Refusal& refusal) {
    if (wanted_name.empty())
      throw Refusal(refusal.code(),
                    phrase("{reason} Choose another name than your account's.", {refusal.reason()}));
  }
  return make_account(ticket.subject, checked(wanted_name, check));
}

AccountId Accounts::make_account(const std::string& subject, const Name& name) const {
  if (const auto made = store_.create_account({name, "", subject})) return made->account;
  // The same user may have come twice at once.
  const std::optional<AccountId> twin = store_.find_by_subject(subject);
  if (!twin) name_taken();
  return *twin;
}

Identity Accounts::choose_character(AccountId account, const std::string& name) const {
  const std::string key = name_key(name);
  for (const CharacterName& character : store_.account(account).characters) {
    if (name.empty() || character.name.key == key) return {account, character.id, character.name.shown};
  }
  throw Refusal("unknown_character", phrase("You have no character of that name."));
}

std::vector<std::string> Accounts::character_names(AccountId account) const {
  std::vector<std::string> names;
  for (const CharacterName& character : store_.account(account).characters)
    names.push_back(character.name.shown);
  return names;
}

void Accounts::add_character(AccountId account, const std::string& name, const NameCheck& check) const {
  if (character_names(account).size() >= rules_.most_characters) {
    throw Refusal("too_many_characters",
                  phrase("You cannot have more characters than {most}.", {rules_.most_characters}));
  }
  if (!store_.create_character(account, checked(name, check))) name_taken();
}

Proof Accounts::change_password(AccountId account, const std::string& current, const std::string& replacement,
                                const Caller& caller) {
  check_new_password(replacement);
  const Proof proof = log_in(store_.account(account).characters.front().name.shown, current, caller);
  const std::string hash = hash_password(replacement);
  store_.change_password(proof, hash);
  return {account, hash};
}

void Accounts::forgive(AccountId account) {
  throttle_.forgive(store_.account(account).characters.front().name.key);
}

void Accounts::check_new_password(const std::string& password) const {
  if (password.size() > most_password_bytes)
    throw Refusal("bad_password", phrase("That password is too long."));
  if (unicode::length(password) < rules_.shortest_password)
    throw Refusal("bad_password",
                  phrase("A password needs {least} characters or more.", {rules_.shortest_password}));
}

}  // namespace passerby::store
