#include "store/sqlite/tables.hpp"

namespace passerby::store::sqlite {
namespace {

void write_entries(Database& database, const records::Commit& commit) {
  for (const records::Entry& entry : commit.entries()) {
    if (entry.value_case() == records::Entry::VALUE_NOT_SET) {
      database.run("DELETE FROM entries WHERE owner = ? AND key = ?", commit.owner(), entry.key());
    } else {
      database.run("INSERT OR REPLACE INTO entries VALUES (?, ?, ?)", commit.owner(), entry.key(),
                   Blob{entry.SerializeAsString()});
    }
  }
}

void write_outbox(Database& database, const records::Commit& commit) {
  for (const records::Envelope& envelope : commit.envelopes()) {
    if (envelope.sequence() == 0) continue;
    database.run("INSERT OR REPLACE INTO outbox VALUES (?, ?, ?, ?)", commit.owner(), envelope.to(),
                 envelope.sequence(), Blob{envelope.SerializeAsString()});
  }
  for (const records::Cursor& delivered : commit.delivered()) {
    database.run("DELETE FROM outbox WHERE owner = ? AND recipient = ? AND sequence <= ?", commit.owner(),
                 delivered.peer(), delivered.sent());
  }
}

}  // namespace

std::vector<records::Entry> read_entries(Database& database, const std::string& owner) {
  std::vector<records::Entry> entries;
  for (Query row = database.query("SELECT entry FROM entries WHERE owner = ? ORDER BY key", owner);
       row.step();)
    entries.push_back(parsed<records::Entry>(row, 0));
  return entries;
}

records::Recovery claim(Database& database, const std::string& owner) {
  records::Recovery recovery;
  // No owner is ever deleted, so this epoch is new to all of them.
  database.run(
      "INSERT INTO owners VALUES (?, (SELECT coalesce(max(epoch), 0) + 1 FROM owners), 0, 0) "
      "ON CONFLICT (owner) DO UPDATE SET epoch = excluded.epoch, last_commit = 0",
      owner);
  for (Query row = database.query("SELECT epoch, tick FROM owners WHERE owner = ?", owner); row.step();) {
    recovery.set_epoch(row.integer(0));
    recovery.set_tick(row.integer(1));
  }
  for (records::Entry& entry : read_entries(database, owner)) *recovery.add_entries() = std::move(entry);
  for (Query row =
           database.query("SELECT envelope FROM outbox WHERE owner = ? ORDER BY recipient, sequence", owner);
       row.step();) {
    *recovery.add_outbox() = parsed<records::Envelope>(row, 0);
  }
  for (Query row =
           database.query("SELECT entry FROM entries WHERE owner = ? AND key GLOB ? || '*' ORDER BY key",
                          records::address::realm, records::variable_key_prefix);
       row.step();) {
    *recovery.add_world() = parsed<records::Entry>(row, 0).variable();
  }
  return recovery;
}

CommitResult commit(Database& database, const records::Commit& commit) {
  {
    Query owner = database.query("SELECT last_commit FROM owners WHERE owner = ? AND epoch = ?",
                                 commit.owner(), commit.epoch());
    if (!owner.step()) return CommitResult::fenced;
    const auto last = static_cast<std::uint64_t>(owner.integer(0));
    if (commit.number() <= last) return CommitResult::stored;
    if (commit.number() != last + 1) throw StoreError("a commit has come out of order");
  }
  database.run("UPDATE owners SET last_commit = ?, tick = ? WHERE owner = ?", commit.number(), commit.tick(),
               commit.owner());
  for (const records::Character& character : commit.characters()) write_character(database, character);
  write_entries(database, commit);
  write_outbox(database, commit);
  write_ledger(database, commit);
  for (const std::uint64_t account : commit.erased_accounts()) erase_account(database, AccountId{account});
  return CommitResult::stored;
}

}  // namespace passerby::store::sqlite
