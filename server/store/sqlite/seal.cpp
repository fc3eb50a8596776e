#include "store/sqlite/seal.hpp"

#include <sodium.h>

#include <fmt/core.h>

namespace passerby::store::sqlite {
namespace {

/// Of every table but the seal's own, whatever the format. Stored backups depend on it, so it never changes.
std::string digest_of_contents(Database& database) {
  crypto_generichash_state state;
  crypto_generichash_init(&state, nullptr, 0, crypto_generichash_BYTES);
  const auto add_rows = [&](const std::string& select, std::int64_t columns) {
    for (const sql::Query row = database.query(select); row->step();) {
      std::string text;
      for (int column = 0; column < columns; ++column) {
        if (row->is_null(column)) {
          text += '-';
        } else {
          const std::string value = row->bytes(column);
          text.append(std::to_string(value.size())).append(":").append(value);
        }
      }
      crypto_generichash_update(&state, reinterpret_cast<const unsigned char*>(text.data()), text.size());
    }
  };

  add_rows("PRAGMA user_version", 1);
  add_rows("SELECT name, sql FROM sqlite_schema WHERE name != 'seal' ORDER BY name", 2);
  // Its name in quotes, how many columns it has, and which of them are its key.
  const sql::Query table = database.query(R"sql(
    SELECT printf('"%w"', tables.name), count(*), coalesce(group_concat(cid + 1) FILTER (WHERE pk > 0), '1')
    FROM sqlite_schema AS tables, pragma_table_info(tables.name)
    WHERE tables.type = 'table' AND tables.name != 'seal' GROUP BY tables.name ORDER BY tables.name)sql");
  while (table->step())
    add_rows(fmt::format("SELECT * FROM {} ORDER BY {}", table->bytes(0), table->bytes(2)),
             table->integer(1));

  std::string digest(crypto_generichash_BYTES, '\0');
  crypto_generichash_final(&state, reinterpret_cast<unsigned char*>(digest.data()), digest.size());
  return digest;
}

}  // namespace

void seal(Database& database) {
  database.write([&] {
    database.execute("CREATE TABLE seal (digest BLOB NOT NULL) STRICT");
    database.run("INSERT INTO seal VALUES (?)", sql::Blob{digest_of_contents(database)});
  });
}

bool matches_its_seal(Database& database) {
  if (!database.query("SELECT 1 FROM sqlite_schema WHERE name = 'seal'")->step()) return true;
  const std::string digest = digest_of_contents(database);
  return database.query("SELECT 1 FROM seal WHERE digest = ?", sql::Blob{digest})->step();
}

void remove_seal(Database& database) {
  database.execute("DROP TABLE IF EXISTS seal");
}

}  // namespace passerby::store::sqlite
