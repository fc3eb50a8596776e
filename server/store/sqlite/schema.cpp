#include "store/sqlite/schema.hpp"

#include <fmt/core.h>

#include <array>
#include <span>

#include "store/sql/tables.hpp"
#include "store/sqlite/seal.hpp"
#include "store/store.hpp"

namespace passerby::store::sqlite {
namespace {

/// "PSBY"
constexpr std::int64_t application_id = 0x50534259;

/// A database's version is how many of these it has had. A released one is never edited: add the next.
constexpr std::array migrations{
    R"sql(
      CREATE TABLE accounts (
        id            INTEGER PRIMARY KEY AUTOINCREMENT,
        name          TEXT NOT NULL,
        name_key      TEXT NOT NULL UNIQUE,
        password_hash TEXT,
        subject       TEXT UNIQUE
      ) STRICT;
      CREATE TABLE characters (
        id       INTEGER PRIMARY KEY AUTOINCREMENT,
        account  INTEGER NOT NULL REFERENCES accounts,
        name     TEXT NOT NULL,
        name_key TEXT NOT NULL UNIQUE,
        record   BLOB NOT NULL -- a passerby.records.v1.Character
      ) STRICT;
      CREATE INDEX characters_by_account ON characters (account);
    )sql",
    R"sql(
      ALTER TABLE accounts ADD COLUMN record BLOB NOT NULL DEFAULT x''; -- a passerby.records.v1.AccountData
      -- The zones, the realm and the gateway, by address.
      CREATE TABLE owners (
        owner       TEXT PRIMARY KEY,
        epoch       INTEGER NOT NULL,
        last_commit INTEGER NOT NULL,
        tick        INTEGER NOT NULL
      ) STRICT, WITHOUT ROWID;
      CREATE TABLE entries (
        owner TEXT NOT NULL,
        key   TEXT NOT NULL,
        entry BLOB NOT NULL, -- a passerby.records.v1.Entry
        PRIMARY KEY (owner, key)
      ) STRICT, WITHOUT ROWID;
      CREATE TABLE outbox (
        owner     TEXT NOT NULL,
        recipient TEXT NOT NULL,
        sequence  INTEGER NOT NULL,
        envelope  BLOB NOT NULL, -- a passerby.records.v1.Envelope
        PRIMARY KEY (owner, recipient, sequence)
      ) STRICT, WITHOUT ROWID;
      CREATE TABLE ledger (
        line      INTEGER PRIMARY KEY AUTOINCREMENT,
        unix_time INTEGER NOT NULL,
        owner     TEXT NOT NULL,
        item      TEXT NOT NULL,
        count     INTEGER NOT NULL,
        item_id   INTEGER NOT NULL,
        giver     TEXT NOT NULL,
        taker     TEXT NOT NULL,
        cause     TEXT NOT NULL
      ) STRICT;
      -- The sum of the ledger lines that were pruned.
      CREATE TABLE balances (
        holder TEXT NOT NULL,
        item   TEXT NOT NULL,
        count  INTEGER NOT NULL,
        PRIMARY KEY (holder, item)
      ) STRICT, WITHOUT ROWID;
    )sql",
    R"sql(
      CREATE TABLE clearances (
        account      INTEGER PRIMARY KEY REFERENCES accounts ON DELETE CASCADE,
        role         INTEGER NOT NULL CHECK (role BETWEEN 0 AND 3), -- player, moderator, gm, admin
        banned_until INTEGER NOT NULL,
        ban_reason   TEXT NOT NULL,
        muted_until  INTEGER NOT NULL
      ) STRICT;
    )sql",
    R"sql(
      CREATE INDEX owners_by_epoch ON owners (epoch);
      CREATE INDEX ledger_by_giver ON ledger (giver) WHERE giver != '';
      CREATE INDEX ledger_by_taker ON ledger (taker) WHERE taker != '';
      CREATE INDEX ledger_by_item ON ledger (item);
      CREATE INDEX ledger_by_item_id ON ledger (item_id) WHERE item_id != 0;
      -- What each character's name looks like. Those from before this table may share one.
      CREATE TABLE skeletons (
        owner    INTEGER NOT NULL REFERENCES characters ON DELETE CASCADE,
        skeleton TEXT NOT NULL,
        edition  INTEGER NOT NULL,
        PRIMARY KEY (owner, skeleton)
      ) STRICT, WITHOUT ROWID;
      CREATE INDEX skeletons_by_skeleton ON skeletons (skeleton);
      -- Operators' commands, by idempotency key.
      CREATE TABLE commands (
        key       TEXT PRIMARY KEY,
        request   BLOB NOT NULL,
        answer    TEXT NOT NULL,
        order_id  INTEGER NOT NULL,
        is_done   INTEGER NOT NULL,
        unix_time INTEGER NOT NULL
      ) STRICT, WITHOUT ROWID;
      CREATE INDEX commands_by_time ON commands (unix_time);
      CREATE INDEX commands_under_way ON commands (order_id) WHERE is_done = 0;
    )sql",
    R"sql(
      CREATE TABLE sessions (
        id      INTEGER PRIMARY KEY AUTOINCREMENT,
        account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
        digest  TEXT NOT NULL UNIQUE,
        start   INTEGER NOT NULL,
        expiry  INTEGER NOT NULL
      ) STRICT;
      CREATE INDEX sessions_by_account ON sessions (account);
      CREATE TABLE spent_tickets (
        digest TEXT PRIMARY KEY,
        expiry INTEGER NOT NULL
      ) STRICT, WITHOUT ROWID;
      CREATE INDEX spent_tickets_by_expiry ON spent_tickets (expiry);
      CREATE TABLE api_tokens (
        name   TEXT PRIMARY KEY,
        digest TEXT NOT NULL,
        scope  TEXT NOT NULL, -- commands, with spaces between
        made   INTEGER NOT NULL
      ) STRICT, WITHOUT ROWID;
    )sql",
    R"sql(
      -- Those that wait to be put into a mailbox.
      CREATE TABLE letters (
        id           INTEGER PRIMARY KEY AUTOINCREMENT,
        recipient    INTEGER NOT NULL,
        is_parcel    INTEGER NOT NULL,
        since        INTEGER NOT NULL, -- 0 for one that never goes back
        is_announced INTEGER NOT NULL,
        letter       BLOB NOT NULL -- a passerby.records.v1.Letter
      ) STRICT;
      CREATE INDEX letters_by_recipient ON letters (recipient, is_parcel);
      CREATE INDEX letters_by_age ON letters (since) WHERE since != 0;
      CREATE INDEX letters_unannounced ON letters (id) WHERE is_announced = 0;
      CREATE TABLE guilds (
        id             INTEGER PRIMARY KEY,
        name_key       TEXT NOT NULL,
        skeleton       TEXT NOT NULL,
        lower_skeleton TEXT NOT NULL,
        record         BLOB NOT NULL -- a passerby.records.v1.Guild
      ) STRICT;
      CREATE INDEX guilds_by_name ON guilds (name_key);
      CREATE INDEX guilds_by_skeleton ON guilds (skeleton);
      CREATE INDEX guilds_by_lower_skeleton ON guilds (lower_skeleton);
      CREATE TABLE guild_members (
        member INTEGER PRIMARY KEY,
        guild  INTEGER NOT NULL
      ) STRICT;
      -- The rows of all the game's own tables.
      CREATE TABLE table_rows (
        name     TEXT NOT NULL,
        key      BLOB NOT NULL,
        expiry   INTEGER NOT NULL,
        contents BLOB NOT NULL, -- a passerby.records.v1.Row
        PRIMARY KEY (name, key)
      ) STRICT, WITHOUT ROWID;
      CREATE INDEX table_rows_by_expiry ON table_rows (expiry) WHERE expiry != 0;
      -- Their indexes: see rows::Ordering.
      CREATE TABLE orderings (
        id         INTEGER PRIMARY KEY,
        name       TEXT NOT NULL,
        definition BLOB NOT NULL, -- a passerby.records.v1.Index
        state      INTEGER NOT NULL,
        built_to   BLOB NOT NULL
      ) STRICT;
      CREATE TABLE ordering_entries (
        ordering INTEGER NOT NULL,
        entry    BLOB NOT NULL,
        key      BLOB NOT NULL,
        expiry   INTEGER NOT NULL,
        PRIMARY KEY (ordering, entry)
      ) STRICT, WITHOUT ROWID;
      CREATE TABLE ordering_blocks (
        ordering INTEGER NOT NULL,
        start    BLOB NOT NULL,
        size     INTEGER NOT NULL,
        PRIMARY KEY (ordering, start)
      ) STRICT, WITHOUT ROWID;
      -- Transactions that were refused, until their zone has seen that.
      CREATE TABLE refusals (
        id    INTEGER PRIMARY KEY,
        owner TEXT NOT NULL,
        cause BLOB NOT NULL -- a passerby.records.v1.Answer.Refusals.Refusal
      ) STRICT;
      CREATE TABLE webhooks (
        id      INTEGER PRIMARY KEY AUTOINCREMENT,
        service TEXT NOT NULL,
        key     TEXT NOT NULL,
        made    INTEGER NOT NULL,
        due     INTEGER NOT NULL,
        tries   INTEGER NOT NULL,
        request BLOB NOT NULL -- a passerby.records.v1.HttpCall
      ) STRICT;
      CREATE INDEX webhooks_by_service ON webhooks (service);
      CREATE INDEX webhooks_by_time ON webhooks (service, due);
    )sql",
};

constexpr std::size_t oldest_with_letters = 6;

/// The first that has all the tables that a reader of the ledger needs.
constexpr std::size_t oldest_with_a_ledger = 2;

std::size_t readable_version(Database& database) {
  const auto version = static_cast<std::size_t>(sql::only_integer(database.query("PRAGMA user_version")));
  const bool is_blank =
      version == 0 && sql::only_integer(database.query("SELECT count(*) FROM sqlite_schema")) == 0;
  if (!is_blank && sql::only_integer(database.query("PRAGMA application_id")) != application_id) {
    throw StoreError("it is not a Passerby database");
  }
  if (version > migrations.size()) {
    throw StoreError(fmt::format("it has format {}, from a newer Passerby; this one reads up to {}", version,
                                 migrations.size()));
  }
  return version;
}

}  // namespace

void require_readable(Database& database) {
  if (readable_version(database) < oldest_with_a_ledger)
    throw StoreError("it has an older format; serve it once to bring it up to date");
}

void migrate(Database& database) {
  const std::size_t version = readable_version(database);
  database.execute(
      "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete "
      "= ON");
  remove_seal(database);
  if (version == migrations.size()) return;
  database.write([&] {
    for (const char* migration : std::span(migrations).subspan(version)) database.execute(migration);
    if (version < oldest_with_letters) sql::move_letters_and_guilds_to_tables(database);
    database.execute(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", application_id,
                                 migrations.size()));
  });
}

}  // namespace passerby::store::sqlite
