#pragma once

#include <string>
#include <vector>

#include "store/accounts/throttle.hpp"
#include "store/store.hpp"

namespace passerby::store {

struct AccountRules {
  /// Empty turns tickets off.
  std::string ticket_secret;
  std::size_t most_characters = 8;
};

/// Who may come in, and as whom. Calls block, may come from any thread, and throw `Refusal` or `StoreError`.
class Accounts {
 public:
  Accounts(Store& store, AccountRules rules) : store_(store), rules_(std::move(rules)) {}

  [[nodiscard]] AccountId sign_up(const std::string& name, const std::string& password) const;
  [[nodiscard]] AccountId log_in(const std::string& name, const std::string& password, const Caller& caller);
  /// The first ticket of a subject makes its account.
  [[nodiscard]] AccountId redeem(const std::string& token, std::chrono::sys_seconds now) const;

  /// One of the account's characters; the first, if `name` is empty.
  [[nodiscard]] Identity choose_character(AccountId account, const std::string& name) const;
  [[nodiscard]] std::vector<std::string> character_names(AccountId account) const;
  void add_character(AccountId account, const std::string& name) const;

  void change_password(AccountId account, const std::string& current, const std::string& replacement,
                       const Caller& caller);

 private:
  void verify(const Account& account, const std::string& name_key, const std::string& password,
              const Caller& caller);

  Store& store_;
  AccountRules rules_;
  Throttle throttle_;
};

}  // namespace passerby::store
