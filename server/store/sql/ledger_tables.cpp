#include <ctime>
#include <map>

#include <fmt/core.h>

#include "store/ledger/tally.hpp"
#include "store/sql/scan.hpp"
#include "store/sql/tables.hpp"

namespace passerby::store::sql {
namespace {

void tally_holdings(Database& database, Tally& tally) {
  const auto count = [&](const std::string& holder, const auto& container) {
    for (const records::Stack& stack : container.stacks()) tally.add_held(holder, stack);
  };
  scan(database, {"characters", {"id", "record"}, "ib"}, [&](const Rows& row) {
    const auto character = parsed<records::Character>(row, 1);
    for (const records::Letter& letter : character.letters()) count(records::holder::post, letter);
    count(records::holder::character(row.integer(0)), character.bag());
    count(records::holder::character(row.integer(0)), character.equipment());
  });
  scan(database, {"accounts", {"id", "record"}, "ib"}, [&](const Rows& row) {
    count(records::holder::bank(row.integer(0)), parsed<records::AccountData>(row, 1).bank());
  });
  // By reader and sender.
  std::map<std::pair<std::string, std::string>, std::uint64_t> read;
  scan(database, {"entries", {"owner", "key", "entry"}, "ttb", 2}, [&](const Rows& row) {
    const auto entry = parsed<records::Entry>(row, 2);
    if (entry.has_cursor()) read[{row.bytes(0), entry.cursor().peer()}] = entry.cursor().read();
    count(records::holder::post, entry.letter());
    if (entry.has_pile())
      tally.add_held(records::holder::ground(entry.pile().place().zone()), entry.pile().stack());
  });
  if (database.has_table("letters")) {
    scan(database, {"letters", {"id", "letter"}, "ib"},
         [&](const Rows& row) { count(records::holder::post, parsed<records::Letter>(row, 1)); });
    scan(database, {"table_rows", {"name", "key", "contents"}, "tbb", 2}, [&](const Rows& row) {
      const auto contents = parsed<records::Row>(row, 2);
      for (const records::Row::Escrow& held : contents.items())
        tally.add_held(records::holder::row(row.bytes(0), contents.key()), held.stack());
    });
    return;
  }
  // In an older format, a letter is on its way until its reader has stored that it has read it.
  scan(database, {"outbox", {"owner", "recipient", "sequence", "envelope"}, "ttib", 3}, [&](const Rows& row) {
    const auto envelope = parsed<records::Envelope>(row, 3);
    if (envelope.sequence() > read[{envelope.to(), envelope.from()}])
      count(records::holder::post, envelope.letter());
  });
}

void tally_ledger(Database& database, Tally& tally) {
  scan(database, {"balances", {"holder", "item", "count"}, "tti", 2},
       [&](const Rows& row) { tally.add_by_ledger(row.bytes(0), row.bytes(1), row.integer(2)); });
  scan(database, {"ledger", {"line", "item", "count", "giver", "taker"}, "ititt"}, [&](const Rows& row) {
    tally.add_by_ledger(row.bytes(3), row.bytes(1), -row.integer(2));
    tally.add_by_ledger(row.bytes(4), row.bytes(1), row.integer(2));
  });
}

records::LedgerLine ledger_line_in(const Rows& row) {
  records::LedgerLine line;
  line.set_item(row.bytes(1));
  line.set_count(static_cast<std::uint32_t>(row.integer(2)));
  line.set_item_id(row.integer(3));
  line.set_from(row.bytes(4));
  line.set_to(row.bytes(5));
  line.set_cause(row.bytes(6));
  line.set_owner(row.bytes(7));
  line.set_unix_time(row.integer(8));
  return line;
}

}  // namespace

void write_ledger(Database& database, const records::Commit& commit) {
  for (const records::LedgerLine& line : commit.ledger()) {
    database.run(
        "INSERT INTO ledger (unix_time, owner, item, count, item_id, giver, taker, cause) VALUES "
        "(?, ?, ?, ?, ?, ?, ?, ?)",
        std::time(nullptr), commit.owner(), line.item(), line.count(), line.item_id(), line.from(), line.to(),
        line.cause());
  }
}

Books read_books(Database& database) {
  Tally tally;
  tally_holdings(database, tally);
  tally_ledger(database, tally);
  return std::move(tally).finish();
}

Page<records::LedgerLine> read_history(Database& database, const LedgerFilter& filter, const Paging& paging) {
  std::map<std::uint64_t, records::LedgerLine> found;
  // A line's place in the listing, and the other way round.
  const auto turned = [&](std::uint64_t number) {
    return paging.is_newest_first ? INT64_MAX - number : number;
  };
  // Each condition reads a page's worth from its own index, and repeats what that index leaves out.
  const auto add = [&](const char* condition, const auto& value) {
    const Query row = database.query(
        fmt::format("SELECT line, item, count, item_id, giver, taker, cause, owner, unix_time FROM ledger "
                    "WHERE {} AND {} LIMIT ? + 1",
                    condition,
                    paging.is_newest_first ? "line < ? ORDER BY line DESC" : "line > ? ORDER BY line"),
        value, turned(paging.after), paging.limit);
    while (row->step()) {
      found[turned(row->integer(0))] = ledger_line_in(*row);
      if (found.size() - 1 > paging.limit) found.erase(std::prev(found.end()));
    }
  };
  for (const std::string& holder : filter.holders) {
    add("giver = ? AND giver != ''", holder);
    add("taker = ? AND taker != ''", holder);
  }
  if (filter.holders.empty() || !filter.item.empty()) add("item = ?", filter.item);
  if (filter.item_id != 0) add("item_id = ? AND item_id != 0", filter.item_id);
  return page_of(std::move(found), paging);
}

bool prune_ledger(Database& database, std::chrono::sys_seconds cutoff) {
  // A few thousand lines at a time, so that no commit waits long behind it.
  database.take_turn();
  std::int64_t last = 0;
  for (Query row = database.query("SELECT line, unix_time FROM ledger ORDER BY line LIMIT 2000");
       row->step() && row->integer(1) < cutoff.time_since_epoch().count();) {
    last = row->integer(0);
  }
  if (last == 0) return false;
  database.run(R"sql(
    INSERT INTO balances SELECT holder, item, sum(count) FROM (
      SELECT taker AS holder, item, count FROM ledger WHERE line <= ?1
      UNION ALL SELECT giver, item, -count FROM ledger WHERE line <= ?1
    ) AS moves WHERE holder != '' GROUP BY holder, item
    ON CONFLICT (holder, item) DO UPDATE SET count = balances.count + excluded.count)sql",
               last);
  database.run("DELETE FROM ledger WHERE line <= ?", last);
  return true;
}

}  // namespace passerby::store::sql
