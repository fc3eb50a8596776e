#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "base/ids.hpp"
#include "protocol/records.hpp"
#include "store/clearance.hpp"

namespace passerby::store {

/// The database could not do what was asked. It may work later.
class StoreError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Identity {
  AccountId account{};
  CharacterId character{};
  /// The character's. Only a login has it.
  std::string name;
};

struct Name {
  std::string shown;
  /// Equal for names that are too alike to tell apart.
  std::string key;
};

struct CharacterName {
  CharacterId id{};
  Name name;
};

struct Account {
  AccountId id{};
  /// Empty if it is entered by ticket alone.
  std::string password_hash;
  /// Oldest first. There is always one.
  std::vector<CharacterName> characters;
  /// As in `NewAccount`.
  std::string subject;
};

struct NewAccount {
  /// Of the account and of its first character.
  Name name;
  std::string password_hash;
  /// Who this is to the game's own login service; empty for a password account.
  std::string subject;
};

enum class Access : std::uint8_t { read_write, read_only };

enum class CommitResult : std::uint8_t {
  stored,
  /// Its owner has been claimed again since. It was not stored, and never will be.
  fenced,
};

/// So many of an item, with a holder as the ledger names them.
struct Holding {
  std::string holder;
  std::string item;
  std::int64_t count = 0;
  std::uint64_t item_id = 0;
};

/// What is stored, and what the ledger says should be, at one moment.
struct Books {
  std::vector<Holding> held;
  /// One for each holder and item.
  std::vector<Holding> by_ledger;
};

/// Lines that match any of these, which may be empty.
struct LedgerFilter {
  std::vector<std::string> holders;
  std::string item;
  std::uint64_t item_id = 0;
};

/// All that outlasts the process. Calls block, may come from any thread, and throw `StoreError`.
/// Each is one transaction.
class Store {
 public:
  virtual ~Store() = default;

  /// Both give nothing if the name, or the subject, is taken.
  virtual std::optional<Identity> create_account(const NewAccount& account) = 0;
  virtual std::optional<CharacterId> create_character(AccountId account, const Name& name) = 0;
  virtual void set_password(AccountId account, const std::string& hash) = 0;

  virtual Account account(AccountId id) = 0;
  virtual std::optional<AccountId> find_by_name(const std::string& name_key) = 0;
  virtual std::optional<AccountId> find_by_subject(const std::string& subject) = 0;
  virtual std::optional<Identity> find_character(const std::string& name_key) = 0;

  /// Of the accounts that have ever been given one.
  virtual std::map<AccountId, Clearance> clearances() = 0;
  virtual void amend_clearance(AccountId account, const std::function<void(Clearance&)>& change) = 0;

  /// With its account's data.
  virtual records::Character load(CharacterId character) = 0;

  /// Takes over a zone or the realm under a new epoch, which fences off whoever had it before.
  virtual records::Recovery claim(const std::string& owner) = 0;

  /// Stores all of it durably, or none. To repeat it after an error is safe, even if it had gone through.
  [[nodiscard]] virtual CommitResult commit(const records::Commit& commit) = 0;

  /// What a zone or the realm has stored, without taking it over.
  virtual std::vector<records::Entry> entries(const std::string& owner) = 0;

  virtual Books books() = 0;
  /// Oldest first.
  virtual std::vector<records::LedgerLine> history(const LedgerFilter& filter) = 0;
  /// Folds some of the lines older than `cutoff` into balances, so the books still add up. False when none
  /// was left.
  virtual bool prune_ledger(std::chrono::sys_seconds cutoff) = 0;
};

}  // namespace passerby::store
