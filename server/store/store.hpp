#pragma once

#include <optional>
#include <stdexcept>
#include <string>

#include "base/ids.hpp"
#include "protocol/records.hpp"

namespace passerby::store {

/// The database could not do what was asked. Nothing was changed, and it may work later.
class StoreError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Identity {
  AccountId account{};
  CharacterId character{};
};

struct Account {
  Identity identity;
  /// Empty if it is entered by ticket alone.
  std::string password_hash;
};

struct NewAccount {
  /// Of the account and of its first character.
  std::string name;
  /// Equal for names that are too alike to tell apart.
  std::string name_key;
  std::string password_hash;
  /// Who this is to the game's own login service; empty for a password account.
  std::string subject;
};

/// Accounts and commits. Calls block, may come from any thread, and throw `StoreError`.
class Store {
 public:
  virtual ~Store() = default;

  /// Nothing if the name or the subject is taken.
  virtual std::optional<Identity> create_account(const NewAccount& account) = 0;
  virtual std::optional<Account> find_by_name(const std::string& name_key) = 0;
  virtual std::optional<Account> find_by_subject(const std::string& subject) = 0;

  virtual records::Character load(CharacterId character) = 0;

  /// Stores all of it durably, or none.
  virtual void commit(const records::Commit& commit) = 0;
};

}  // namespace passerby::store
