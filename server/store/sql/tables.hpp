#pragma once

#include "store/sql/database.hpp"
#include "store/store.hpp"

/// The SQL behind `Store`, by subject. The caller holds the connection, within a transaction.
namespace passerby::store::sql {

std::optional<Identity> create_account(Database& database, const NewAccount& account);
std::optional<CharacterId> create_character(Database& database, AccountId account, const Name& name);
Account read_account(Database& database, AccountId id);
records::Character read_character(Database& database, CharacterId id);
void write_character(Database& database, records::Character character);

/// With ledger lines for all that it holds.
void erase_account(Database& database, AccountId id);
std::map<AccountId, Clearance> read_clearances(Database& database);
void write_clearance(Database& database, AccountId account, const Clearance& clearance);

std::vector<records::Entry> read_entries(Database& database, const std::string& owner);
/// Gives the owner a new epoch, so that no commit of an older one is stored any more.
void fence(Database& database, const std::string& owner);
records::Recovery claim(Database& database, const std::string& owner);
CommitResult commit(Database& database, const records::Commit& commit);

void write_ledger(Database& database, const records::Commit& commit);
Books read_books(Database& database);
std::vector<records::LedgerLine> read_history(Database& database, const LedgerFilter& filter);
bool prune_ledger(Database& database, std::chrono::sys_seconds cutoff);

inline std::int64_t only_integer(const Query& row) {
  if (!row->step()) throw StoreError("the database gave no answer");
  return row->integer(0);
}

/// A column that holds a serialised message.
template <class Message>
Message parsed(const Query& row, int column) {
  Message message;
  if (!message.ParseFromString(row->bytes(column)))
    throw StoreError("a stored " + message.GetTypeName() + " is damaged");
  return message;
}

}  // namespace passerby::store::sql
