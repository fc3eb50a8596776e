#include <set>

#include "store/rows/chores.hpp"
#include "store/rows/transaction.hpp"
#include "store/sql/tables.hpp"

namespace passerby::store::sql {
namespace {

void write_entries(Database& database, const records::Commit& commit) {
  for (const records::Entry& entry : commit.entries()) {
    const std::string& owner = entry.owner().empty() ? commit.owner() : entry.owner();
    if (entry.value_case() == records::Entry::VALUE_NOT_SET) {
      database.run("DELETE FROM entries WHERE owner = ? AND key = ?", owner, entry.key());
    } else {
      database.run(
          "INSERT INTO entries VALUES (?1, ?2, ?3) ON CONFLICT (owner, key) DO UPDATE SET entry = ?3", owner,
          entry.key(), Blob{entry.SerializeAsString()});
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

void write_transactions(Database& database, const records::Commit& commit) {
  for (const std::uint64_t id : commit.read_refusals()) database.run("DELETE FROM refusals WHERE id = ?", id);
  rows::Tables tables(database);
  for (const records::Transaction& transaction : commit.transactions()) {
    if (const auto refusal = rows::carry_out(tables, transaction, commit.owner()))
      database.run("INSERT INTO refusals VALUES (?, ?, ?)", transaction.id(), commit.owner(),
                   Blob{refusal->SerializeAsString()});
  }
  tables.finish();
}

/// Whether it reads or writes what is no one owner's.
bool shares_tables(const records::Commit& commit) {
  return !commit.transactions().empty() || !commit.posted_letters().empty() ||
         !commit.announced_letters().empty() || commit.has_chores() || !commit.erased_accounts().empty();
}

void add_guilds_of_the_seated(Database& database, records::Recovery& recovery) {
  std::set<std::uint64_t> covered;
  for (const records::Entry& entry : recovery.entries()) {
    const std::uint64_t character = entry.seat().character();
    if (character == 0 || covered.contains(character)) continue;
    std::optional<records::Guild> guild = read_guild_of(database, CharacterId{character});
    if (!guild) continue;
    for (const records::Guild::Member& member : guild->members()) covered.insert(member.character());
    *recovery.add_guilds() = std::move(*guild);
  }
}

constexpr const char* handover_key = "handover";

std::uint64_t epoch_of(Database& database, const std::string& owner) {
  const Query row = database.query("SELECT epoch FROM owners WHERE owner = ?", owner);
  return row->step() ? row->integer(0) : 0;
}

/// One is out of date if a release that knows nothing of them has made a claim since.
std::optional<records::Handover> take_handover(Database& database, const std::string& owner) {
  std::optional<records::Handover> handover;
  for (const Query row = database.query("DELETE FROM entries WHERE owner = ? AND key = ? RETURNING entry",
                                        owner, handover_key);
       row->step();) {
    handover = parsed<records::Entry>(row, 0).handover();
  }
  if (handover && handover->epoch() != epoch_of(database, owner)) handover.reset();
  return handover;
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

void leave_handover(Database& database, const std::string& owner, records::Handover handover) {
  handover.set_epoch(epoch_of(database, owner));
  records::Commit commit;
  commit.set_owner(owner);
  records::Entry& entry = *commit.add_entries();
  entry.set_key(handover_key);
  *entry.mutable_handover() = std::move(handover);
  write_entries(database, commit);
}

std::optional<records::Seat> read_seat(Database& database, CharacterId character) {
  const Query account = database.query("SELECT account FROM characters WHERE id = ?", character);
  if (!account->step()) return std::nullopt;
  const Query row = database.query("SELECT entry FROM entries WHERE owner = ? AND key = ?",
                                   records::address::realm, records::seat_key(account->integer(0)));
  return row->step() ? std::optional(parsed<records::Entry>(row, 0).seat()) : std::nullopt;
}

records::Recovery claim(Database& database, const std::string& owner,
                        const std::vector<std::string>& former_names) {
  database.take_turn();
  std::optional<records::Handover> handover = take_handover(database, owner);
  fence(database, owner);
  // A zone that goes on may have yet to read them.
  if (!handover) database.run("DELETE FROM refusals WHERE owner = ?", owner);
  for (const std::string& former : former_names) {
    for (const char* prefix : {records::variable_key_prefix, records::kept_key_prefix})
      database.run(
          "UPDATE entries SET owner = ?1 WHERE owner = ?2 AND key >= ?3 AND key < ?4 AND "
          "key NOT IN (SELECT key FROM entries WHERE owner = ?1)",
          owner, former, prefix, first_after_all_with(prefix));
  }
  records::Recovery recovery;
  if (handover) *recovery.mutable_handover() = std::move(*handover);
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
  add_guilds_of_the_seated(database, recovery);
  // A range of the primary key, since most of the realm's entries are seats and parties.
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
  // First, as in a claim, or each could wait for the other's lock.
  if (shares_tables(commit)) database.take_turn();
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
  write_letters(database, commit);
  write_transactions(database, commit);
  for (const records::Guild& guild : commit.guilds()) write_guild(database, guild);
  if (commit.has_chores()) rows::do_some_chores(database, commit.chores());
  for (const std::uint64_t account : commit.erased_accounts()) erase_account(database, AccountId{account});
  return CommitResult::stored;
}

}  // namespace passerby::store::sql
