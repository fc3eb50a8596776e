#include "store/sql/copy.hpp"

#include <fmt/format.h>
#include <vector>

#include "store/sql/scan.hpp"
#include "store/sql/tables.hpp"

namespace passerby::store::sql {

namespace {

struct Table {
  Columns columns;
  /// The database gives out its key.
  bool counts_ids = false;
};

/// Each follows those that it refers to. The skeletons of characters' names and the indexes of a game's
/// tables are left out, since they are worked out again, and so are refusals, which only a running zone
/// wants.
std::vector<Table> all_tables() {
  return {{{"accounts", {"id", "name", "name_key", "password_hash", "subject", "record"}, "ittttb"}, true},
          {{"characters", {"id", "account", "name", "name_key", "record"}, "iittb"}, true},
          {{"clearances", {"account", "role", "banned_until", "ban_reason", "muted_until"}, "iiiti"}},
          {{"owners", {"owner", "epoch", "last_commit", "tick"}, "tiii"}},
          {{"entries", {"owner", "key", "entry"}, "ttb", 2}},
          {{"outbox", {"owner", "recipient", "sequence", "envelope"}, "ttib", 3}},
          {{"ledger",
            {"line", "unix_time", "owner", "item", "count", "item_id", "giver", "taker", "cause"},
            "iittiittt"},
           true},
          {{"balances", {"holder", "item", "count"}, "tti", 2}},
          {{"commands", {"key", "request", "answer", "order_id", "is_done", "unix_time"}, "tbtiii"}},
          {{"sessions", {"id", "account", "digest", "start", "expiry"}, "iitii"}, true},
          {{"spent_tickets", {"digest", "expiry"}, "ti"}},
          {{"api_tokens", {"name", "digest", "scope", "made"}, "ttti"}},
          {{"letters", {"id", "recipient", "is_parcel", "since", "is_announced", "letter"}, "iiiiib"}, true},
          {{"guilds", {"id", "name_key", "skeleton", "lower_skeleton", "record"}, "itttb"}},
          {{"guild_members", {"member", "guild"}, "ii"}},
          {{"table_rows", {"name", "key", "expiry", "contents"}, "tbib", 2}},
          {{"webhooks", {"id", "service", "key", "made", "due", "tries", "request"}, "ittiiib"}, true}};
}

void copy_table(const Table& table, Database& from, Database& to) {
  const Columns& columns = table.columns;
  const std::string insert =
      fmt::format("INSERT INTO {} ({}) VALUES ({})", columns.table, fmt::join(columns.names, ", "),
                  fmt::join(std::vector(columns.names.size(), '?'), ", "));
  scan(from, columns,
       [&](const Rows& row) { to.run_with(insert, RowValues(row, columns.types).parameters()); });
  const char* id = columns.names.front();
  if (table.counts_ids) to.set_last_id(columns.table, id, from.last_id(columns.table, id));
}

}  // namespace

void copy_world(Database& from, Database& to) {
  from.read([&] {
    to.write([&] {
      if (!is_blank(to)) throw StoreError("that database has a world already; give it a new one");
      for (const Table& table : all_tables()) copy_table(table, from, to);
    });
  });
}

}  // namespace passerby::store::sql
