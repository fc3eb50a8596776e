#include <ctime>

#include "store/sql/tables.hpp"

namespace passerby::store::sql {
namespace {

bool is_taken(Database& database, const Name& name) {
  database.take_turn();
  if (database.query("SELECT 1 FROM characters WHERE name_key = ?", name.key)->step()) return true;
  return has_look_alike(database, name.shown);
}

CharacterId insert_character(Database& database, AccountId account, const Name& name) {
  return static_cast<CharacterId>(only_integer(database.query(
      "INSERT INTO characters (account, name, name_key, record) VALUES (?, ?, ?, ?) RETURNING id", account,
      name.shown, name.key, Blob{})));
}

/// From the columns after the first.
Clearance clearance_in(const Rows& row) {
  return {static_cast<Role>(row.integer(1)), time_in(row, 2), row.bytes(3), time_in(row, 4)};
}

}  // namespace

bool is_blank(Database& database) {
  return !database.query("SELECT 1 FROM owners UNION ALL SELECT 1 FROM accounts LIMIT 1")->step();
}

std::optional<Identity> create_account(Database& database, const NewAccount& account) {
  const char* taken = "SELECT 1 FROM accounts WHERE name_key = ? OR subject = ?";
  if (is_taken(database, account.name) || database.query(taken, account.name.key, account.subject)->step())
    return std::nullopt;
  const auto id = static_cast<AccountId>(only_integer(
      database.query("INSERT INTO accounts (name, name_key, password_hash, subject) VALUES (?, ?, nullif(?, "
                     "''), nullif(?, '')) RETURNING id",
                     account.name.shown, account.name.key, account.password_hash, account.subject)));
  return Identity{id, insert_character(database, id, account.name)};
}

std::optional<CharacterId> create_character(Database& database, AccountId account, const Name& name) {
  if (is_taken(database, name)) return std::nullopt;
  return insert_character(database, account, name);
}

Account read_account(Database& database, AccountId id) {
  Account account{id};
  Query row = database.query(
      "SELECT password_hash, c.id, c.name, c.name_key, subject FROM accounts a JOIN characters c ON "
      "c.account = a.id "
      "WHERE a.id = ? ORDER BY c.id",
      id);
  while (row->step()) {
    account.password_hash = row->bytes(0);
    account.subject = row->bytes(4);
    account.characters.push_back({static_cast<CharacterId>(row->integer(1)), {row->bytes(2), row->bytes(3)}});
  }
  if (account.characters.empty()) throw StoreError("there is no account " + std::to_string(raw(id)));
  return account;
}

records::Character read_character(Database& database, CharacterId id) {
  Query row = database.query(
      "SELECT c.record, account, c.name, a.record FROM characters c JOIN accounts a ON a.id = account WHERE "
      "c.id = ?",
      id);
  if (!row->step()) throw StoreError("there is no character " + std::to_string(raw(id)));
  auto character = parsed<records::Character>(row, 0);
  character.set_id(raw(id));
  character.set_account(row->integer(1));
  character.set_name(row->bytes(2));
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

void erase_account(Database& database, AccountId id) {
  if (!database.query("SELECT 1 FROM accounts WHERE id = ?", id)->step()) return;
  records::Commit losses;
  losses.set_owner(records::address::realm);
  const auto write_off = [&](const auto& container, const std::string& holder) {
    for (const records::Stack& stack : container.stacks())
      *losses.add_ledger() = records::ledger_line(stack, holder, "", "deletion");
  };
  records::Character character;
  const std::vector<CharacterName> characters = read_account(database, id).characters;
  for (const CharacterName& each : characters) {
    character = read_character(database, each.id);
    write_off(character.bag(), records::holder::character(character.id()));
    write_off(character.equipment(), records::holder::character(character.id()));
    for (const records::Letter& letter : character.letters()) write_off(letter, records::holder::post);
  }
  write_off(character.shared().bank(), records::holder::bank(raw(id)));
  write_ledger(database, losses);
  database.run("DELETE FROM characters WHERE account = ?", id);
  database.run("DELETE FROM accounts WHERE id = ?", id);
  for (const CharacterName& each : characters) {
    return_letters_of_deleted(database, each.id);
    remove_from_guild(database, each.id);
  }
}

std::map<AccountId, Clearance> read_clearances(Database& database) {
  std::map<AccountId, Clearance> all;
  Query row = database.query("SELECT account, role, banned_until, ban_reason, muted_until FROM clearances");
  while (row->step()) all[static_cast<AccountId>(row->integer(0))] = clearance_in(*row);
  return all;
}

Clearance read_clearance(Database& database, AccountId account) {
  const Query row = database.query(
      "SELECT account, role, banned_until, ban_reason, muted_until FROM clearances WHERE account = ?",
      account);
  return row->step() ? clearance_in(*row) : Clearance();
}

Page<NamedClearance> read_clearances_in_force(Database& database, const Paging& paging) {
  std::map<std::uint64_t, NamedClearance> found;
  const Query row = database.query(
      "SELECT account, role, banned_until, ban_reason, muted_until, name FROM clearances JOIN accounts ON id "
      "= account "
      "WHERE account > ?1 AND (role != 0 OR banned_until > ?2 OR muted_until > ?2) ORDER BY account LIMIT ?3 "
      "+ 1",
      paging.after, std::time(nullptr), paging.limit);
  while (row->step()) found[row->integer(0)] = {row->bytes(5), clearance_in(*row)};
  return page_of(std::move(found), paging);
}

std::vector<ListedCharacter> search_characters(Database& database, const std::string& part,
                                               const std::string& after, std::uint32_t most) {
  std::vector<ListedCharacter> found;
  std::vector<CharacterId> ids;
  // Unlike LIKE, this gives no sign a meaning.
  for (const Query row = database.query(
           "SELECT id, account, name, name_key FROM characters WHERE name_key > ?1 AND "
           "(length(?2) = 0 OR replace(name_key, ?2, '') != name_key) ORDER BY name_key LIMIT ?3",
           after, part, most);
       row->step();) {
    ids.push_back(static_cast<CharacterId>(row->integer(0)));
    found.push_back({{row->bytes(2), row->bytes(3)}, static_cast<AccountId>(row->integer(1))});
  }
  for (std::size_t index = 0; index < found.size(); ++index) {
    found[index].clearance = read_clearance(database, found[index].account);
    const std::optional<records::Seat> seat = read_seat(database, ids[index]);
    found[index].is_online = seat && CharacterId{seat->occupant()} == ids[index];
  }
  return found;
}

std::optional<std::string> read_name(Database& database, CharacterId character) {
  const Query row = database.query("SELECT name FROM characters WHERE id = ?", character);
  return row->step() ? std::optional(row->bytes(0)) : std::nullopt;
}

void write_clearance(Database& database, AccountId account, const Clearance& clearance) {
  database.run(
      "INSERT INTO clearances VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT (account) DO UPDATE SET role = ?2, "
      "banned_until = ?3, ban_reason = ?4, muted_until = ?5",
      account, clearance.role, clearance.banned_until, clearance.ban_reason, clearance.muted_until);
}

}  // namespace passerby::store::sql
