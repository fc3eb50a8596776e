#include "store/sqlite/tables.hpp"

namespace passerby::store::sqlite {

std::optional<Identity> create_account(Database& database, const NewAccount& account) {
  const char* taken =
      "SELECT 1 FROM accounts WHERE name_key = ?1 OR subject = ?2 UNION ALL SELECT 1 FROM characters WHERE "
      "name_key = ?1";
  if (database.query(taken, account.name.key, account.subject).step()) return std::nullopt;
  database.run(
      "INSERT INTO accounts (name, name_key, password_hash, subject) VALUES (?, ?, nullif(?, ''), nullif(?, "
      "''))",
      account.name.shown, account.name.key, account.password_hash, account.subject);
  const auto id = static_cast<AccountId>(database.last_row_id());
  return Identity{id, create_character(database, id, account.name).value()};
}

std::optional<CharacterId> create_character(Database& database, AccountId account, const Name& name) {
  if (database.query("SELECT 1 FROM characters WHERE name_key = ?", name.key).step()) return std::nullopt;
  database.run("INSERT INTO characters (account, name, name_key, record) VALUES (?, ?, ?, x'')", account,
               name.shown, name.key);
  return static_cast<CharacterId>(database.last_row_id());
}

Account read_account(Database& database, AccountId id) {
  Account account{id};
  Query row = database.query(
      "SELECT password_hash, c.id, c.name, c.name_key FROM accounts a JOIN characters c ON c.account = a.id "
      "WHERE a.id = ? ORDER BY c.id",
      id);
  while (row.step()) {
    account.password_hash = row.bytes(0);
    account.characters.push_back({static_cast<CharacterId>(row.integer(1)), {row.bytes(2), row.bytes(3)}});
  }
  if (account.characters.empty()) throw StoreError("there is no account " + std::to_string(raw(id)));
  return account;
}

records::Character read_character(Database& database, CharacterId id) {
  Query row = database.query(
      "SELECT c.record, account, c.name, a.record FROM characters c JOIN accounts a ON a.id = account WHERE "
      "c.id = ?",
      id);
  if (!row.step()) throw StoreError("there is no character " + std::to_string(raw(id)));
  auto character = parsed<records::Character>(row, 0);
  character.set_id(raw(id));
  character.set_account(row.integer(1));
  character.set_name(row.bytes(2));
  *character.mutable_shared() = parsed<records::AccountData>(row, 3);
  return character;
}

void write_character(Database& database, records::Character character) {
  database.run("UPDATE accounts SET record = ?1 WHERE id = ?2 AND record != ?1",
               Blob{character.shared().SerializeAsString()}, character.account());
  character.clear_shared();
  database.run("UPDATE characters SET record = ? WHERE id = ?", Blob{character.SerializeAsString()},
               character.id());
}

}  // namespace passerby::store::sqlite
