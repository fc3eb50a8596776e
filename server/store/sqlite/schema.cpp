#include "store/sqlite/schema.hpp"

#include <fmt/core.h>

#include <array>
#include <span>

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
};

std::int64_t single_integer(Database& database, const char* sql) {
  Query query = database.query(sql);
  query.step();
  return query.integer(0);
}

}  // namespace

void migrate(Database& database) {
  const auto version = static_cast<std::size_t>(single_integer(database, "PRAGMA user_version"));
  const bool is_blank = version == 0 && single_integer(database, "SELECT count(*) FROM sqlite_schema") == 0;
  if (!is_blank && single_integer(database, "PRAGMA application_id") != application_id) {
    throw StoreError("it is not a Passerby database");
  }
  if (version > migrations.size()) {
    throw StoreError(fmt::format("it has format {}, from a newer Passerby; this one reads up to {}", version,
                                 migrations.size()));
  }
  database.execute("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON");
  if (version == migrations.size()) return;
  database.transact([&] {
    for (const char* migration : std::span(migrations).subspan(version)) database.execute(migration);
    database.execute(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", application_id,
                                 migrations.size()));
  });
}

}  // namespace passerby::store::sqlite
