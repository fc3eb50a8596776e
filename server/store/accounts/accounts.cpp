#include "store/accounts/accounts.hpp"

#include "store/accounts/names.hpp"
#include "store/accounts/passwords.hpp"
#include "store/accounts/refusal.hpp"
#include "store/accounts/tickets.hpp"

namespace passerby::store {
namespace {

constexpr std::size_t most_password_bytes = 1024;

[[noreturn]] void name_taken() {
  throw Refusal("name_taken", "that name, or one too like it, is taken");
}

}  // namespace

Identity Accounts::sign_up(const std::string& name, const std::string& password) const {
  check_name(name);
  if (password.empty() || password.size() > most_password_bytes) {
    throw Refusal("bad_password",
                  "a password has from 1 to " + std::to_string(most_password_bytes) + " bytes");
  }
  const std::string key = name_key(name);
  // Asked first only to spare the hashing. The store decides between two who come at once.
  if (store_.find_by_name(key)) name_taken();
  const std::optional<Identity> identity = store_.create_account({name, key, hash_password(password)});
  if (!identity) name_taken();
  return *identity;
}

Identity Accounts::log_in(const std::string& name, const std::string& password) const {
  const std::optional<Account> account = store_.find_by_name(name_key(name));
  if (!account || account->password_hash.empty() || !password_matches(account->password_hash, password)) {
    throw Refusal("bad_login", "the name or the password is wrong");
  }
  return account->identity;
}

Identity Accounts::redeem(const std::string& token, std::chrono::sys_seconds now) const {
  if (ticket_secret_.empty())
    throw Refusal("bad_ticket", "this server takes no tickets: it has no ticket_secret");
  const Ticket ticket = read_ticket(token, ticket_secret_, now);
  if (const std::optional<Account> known = store_.find_by_subject(ticket.subject)) return known->identity;
  check_name(ticket.name);
  if (const auto made = store_.create_account({ticket.name, name_key(ticket.name), "", ticket.subject}))
    return *made;
  // The same user may have come twice at once.
  const std::optional<Account> twin = store_.find_by_subject(ticket.subject);
  if (!twin) name_taken();
  return twin->identity;
}

}  // namespace passerby::store
