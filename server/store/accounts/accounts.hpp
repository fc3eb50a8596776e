#pragma once

#include <string>
#include <vector>

#include <functional>
#include "store/accounts/throttle.hpp"
#include "store/accounts/tickets.hpp"
#include "store/store.hpp"

namespace passerby::store {

struct AccountRules {
  std::size_t most_characters = 8;
  /// In characters, and only for a new one.
  std::size_t shortest_password = 8;
};

/// The game's say in a new character. It gives the name to use, and may throw anything.
using NameCheck = std::function<std::string(const std::string& name)>;

/// Who may come in, and as whom. Calls block, may come from any thread, and throw `Refusal` or `StoreError`.
class Accounts {
 public:
  Accounts(Store& store, const AccountRules& rules) : store_(store), rules_(rules) {}

  [[nodiscard]] Proof sign_up(const std::string& name, const std::string& password, const Caller& caller,
                              const NameCheck& check = {});
  [[nodiscard]] Proof log_in(const std::string& name, const std::string& password, const Caller& caller);
  /// The first ticket of a subject makes its account, named `wanted_name` if the ticket's name cannot be had.
  [[nodiscard]] Proof redeem(const Ticket& ticket, const std::string& wanted_name = "",
                             const NameCheck& check = {}) const;
  /// It ends all of the account's sessions.
  [[nodiscard]] Proof change_password(AccountId account, const std::string& current,
                                      const std::string& replacement, const Caller& caller);
  /// Forgets the failed logins to it.
  void forgive(AccountId account);

  /// One of the account's characters; the first, if `name` is empty.
  [[nodiscard]] Identity choose_character(AccountId account, const std::string& name) const;
  [[nodiscard]] std::vector<std::string> character_names(AccountId account) const;
  void add_character(AccountId account, const std::string& name, const NameCheck& check = {}) const;

 private:
  void check_new_password(const std::string& password) const;
  [[nodiscard]] AccountId account_for(const Ticket& ticket, const std::string& wanted_name,
                                      const NameCheck& check) const;
  [[nodiscard]] AccountId make_account(const std::string& subject, const Name& name) const;

  Store& store_;
  AccountRules rules_;
  Throttle throttle_;
};

}  // namespace passerby::store
