#include "store/sql/tables.hpp"

namespace passerby::store::sql {
namespace {

void write_entries(Database& database, const records::Commit& commit) {
  for (const records::Entry& entry : commit.entries()) {
    if (entry.value_case() == records::Entry::VALUE_NOT_SET) {
      database.run("DELETE FROM entries WHERE owner = ? AND key = ?", commit.owner(), entry.key());
    } else {
      database.run(
          "INSERT INTO entries VALUES (?1, ?2, ?3) ON CONFLICT (owner, key) DO UPDATE SET entry = ?3",
          commit.owner(), entry.key(), Blob{entry.SerializeAsString()});
    }
  }
}

void write_outbox(Database& database, const records::Commit& commit) {
  for (const records::Envelope& envelope : commit.envelopes()) {
    if (envelope.sequence() == 0) continue;
    database.run(
        "INSERT INTO outbox VALUES (?1, ?2, ?3, ?4) ON CONFLICT (owner, recipient, sequence) DO UPDATE SET "
        "envelope = ?4",
        commit.owner(), envelope.to(), envelope.sequence(), Blob{envelope.SerializeAsString()});
  }
  for (const records::Cursor& delivered : commit.delivered()) {
    database.run("DELETE FROM outbox WHERE owner = ? AND recipient = ? AND sequence <= ?", commit.owner(),
                 delivered.peer(), delivered.sent());
  }
}

std::string first_after_all_with(std::string prefix) {
  ++prefix.back();
  return prefix;
}

}  // namespace

std::vector<records::Entry> read_entries(Database& database, const std::string& owner) {
  std::vector<records::Entry> entries;
  for (Query row = database.query("SELECT entry FROM entries WHERE owner = ? ORDER BY key", owner);
       row->step();)
    entries.push_back(parsed<records::Entry>(row, 0));
  return entries;
}

void fence(Database& database, const std::string& owner) {
  database.take_turn();
  // No owner is ever deleted, so this epoch is new to all of them.
  database.run(
      "INSERT INTO owners VALUES (?, (SELECT coalesce(max(epoch), 0) + 1 FROM owners), 0, 0) "
      "ON CONFLICT (owner) DO UPDATE SET epoch = excluded.epoch, last_commit = 0",
      owner);
}

records::Recovery claim(Database& database, const std::string& owner) {
  fence(database, owner);
  records::Recovery recovery;
  for (Query row = database.query("SELECT epoch, tick FROM owners WHERE owner = ?", owner); row->step();) {
    recovery.set_epoch(row->integer(0));
    recovery.set_tick(row->integer(1));
  }
  for (records::Entry& entry : read_entries(database, owner)) *recovery.add_entries() = std::move(entry);
  for (Query row =
           database.query("SELECT envelope FROM outbox WHERE owner = ? ORDER BY recipient, sequence", owner);
       row->step();) {
    *recovery.add_outbox() = parsed<records::Envelope>(row, 0);
  }
  // A range of the primary key, since most of the realm's entries are letters and guilds.
  for (Query row =
           database.query("SELECT entry FROM entries WHERE owner = ? AND key >= ? AND key < ? ORDER BY key",
                          records::address::realm, records::variable_key_prefix,
                          first_after_all_with(records::variable_key_prefix));
       row->step();) {
    *recovery.add_world() = parsed<records::Entry>(row, 0).variable();
  }
  return recovery;
}

CommitResult commit(Database& database, const records::Commit& commit) {
  // This locks the row, so a claim comes wholly before the commit or wholly after it.
  if (!database
           .query("UPDATE owners SET last_commit = ?1, tick = ?2 WHERE owner = ?3 AND epoch = ?4 AND "
                  "last_commit = ?1 - 1 RETURNING 1",
                  commit.number(), commit.tick(), commit.owner(), commit.epoch())
           ->step()) {
    const Query owner = database.query("SELECT last_commit FROM owners WHERE owner = ? AND epoch = ?",
                                       commit.owner(), commit.epoch());
    if (!owner->step()) return CommitResult::fenced;
    if (commit.number() <= static_cast<std::uint64_t>(owner->integer(0))) return CommitResult::stored;
    throw StoreError("a commit has come out of order");
  }
  for (const records::Character& character : commit.characters()) write_character(database, character);
  write_entries(database, commit);
  write_outbox(database, commit);
  write_ledger(database, commit);
  for (const std::uint64_t account : commit.erased_accounts()) erase_account(database, AccountId{account});
  return CommitResult::stored;
}

}  // namespace passerby::store::sql
