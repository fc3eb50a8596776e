#include "store/sql/copy.hpp"

#include <fmt/format.h>
#include <utility>
#include <vector>

#include "store/sql/tables.hpp"

namespace passerby::store::sql {

namespace {

struct Table {
  const char* name;
  /// The first is unique, if it `counts_ids`.
  std::vector<const char*> columns;
  /// A letter for each column: integer, text or blob.
  std::string_view types;
  bool counts_ids = false;
};

/// Each follows those that it refers to.
std::vector<Table> all_tables() {
  return {{"accounts", {"id", "name", "name_key", "password_hash", "subject", "record"}, "ittttb", true},
          {"characters", {"id", "account", "name", "name_key", "record"}, "iittb", true},
          {"clearances", {"account", "role", "banned_until", "ban_reason", "muted_until"}, "iiiti"},
          {"owners", {"owner", "epoch", "last_commit", "tick"}, "tiii"},
          {"entries", {"owner", "key", "entry"}, "ttb"},
          {"outbox", {"owner", "recipient", "sequence", "envelope"}, "ttib"},
          {"ledger",
           {"line", "unix_time", "owner", "item", "count", "item_id", "giver", "taker", "cause"},
           "iittiittt",
           true},
          {"balances", {"holder", "item", "count"}, "tti"}};
}

void copy_row(const Rows& row, std::string_view types, Database& to, const std::string& insert) {
  std::vector<std::string> bytes(types.size());
  std::vector<Parameter> values(types.size());
  for (int column = 0; column < std::ssize(types); ++column) {
    if (row.is_null(column)) continue;
    if (types[column] == 'i') {
      values[column] = Parameter(row.integer(column));
    } else {
      bytes[column] = row.bytes(column);
      values[column] = types[column] == 't' ? Parameter(bytes[column]) : Parameter(Blob{bytes[column]});
    }
  }
  to.run_with(insert, values);
}

void copy_table(const Table& table, Database& from, Database& to) {
  const std::string select = fmt::format("SELECT {} FROM {}", fmt::join(table.columns, ", "), table.name);
  const std::string insert =
      fmt::format("INSERT INTO {} ({}) VALUES ({})", table.name, fmt::join(table.columns, ", "),
                  fmt::join(std::vector(table.columns.size(), '?'), ", "));
  const char* id = table.columns.front();
  if (!table.counts_ids) {
    for (const Query row = from.query(select); row->step();) copy_row(*row, table.types, to, insert);
    return;
  }
  // In pages, since PostgreSQL hands over all of an answer at once.
  const std::string next_page = fmt::format("{0} WHERE {1} > ? ORDER BY {1} LIMIT 5000", select, id);
  for (std::int64_t last = 0, before = -1; std::exchange(before, last) != last;) {
    for (const Query row = from.query(next_page, last); row->step(); last = row->integer(0))
      copy_row(*row, table.types, to, insert);
  }
  to.set_last_id(table.name, id, from.last_id(table.name, id));
}

}  // namespace

void copy_world(Database& from, Database& to) {
  from.read([&] {
    to.write([&] {
      if (to.query("SELECT 1 FROM owners UNION ALL SELECT 1 FROM accounts LIMIT 1")->step())
        throw StoreError("that database has a world already; give it a new one");
      for (const Table& table : all_tables()) copy_table(table, from, to);
    });
  });
}

}  // namespace passerby::store::sql
