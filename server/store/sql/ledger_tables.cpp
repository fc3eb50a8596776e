#include <ctime>
#include <map>

#include "store/sql/tables.hpp"

namespace passerby::store::sql {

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
  Books books;
  const auto count = [&](const std::string& holder, const records::Stack& stack) {
    books.held.push_back({holder, stack.item(), stack.count(), stack.id()});
  };
  const auto count_letter = [&](const records::Letter& letter) {
    for (const records::Stack& stack : letter.stacks()) count(records::holder::post, stack);
  };
  for (Query row = database.query("SELECT id, record FROM characters"); row->step();) {
    const auto character = parsed<records::Character>(row, 1);
    for (const records::Letter& letter : character.letters()) count_letter(letter);
    for (const records::Container* container : {&character.bag(), &character.equipment()}) {
      for (const records::Stack& stack : container->stacks())
        count(records::holder::character(row->integer(0)), stack);
    }
  }
  for (Query row = database.query("SELECT id, record FROM accounts"); row->step();) {
    const auto shared = parsed<records::AccountData>(row, 1);
    for (const records::Stack& stack : shared.bank().stacks())
      count(records::holder::bank(row->integer(0)), stack);
  }
  // By reader and sender.
  std::map<std::pair<std::string, std::string>, std::uint64_t> read;
  for (Query row = database.query("SELECT entry, owner FROM entries"); row->step();) {
    const auto entry = parsed<records::Entry>(row, 0);
    if (entry.has_cursor()) read[{row->bytes(1), entry.cursor().peer()}] = entry.cursor().read();
    count_letter(entry.letter());
    if (entry.has_pile()) count(records::holder::ground(entry.pile().place().zone()), entry.pile().stack());
  }
  // A letter is on its way until its reader has stored that it has read it.
  for (Query row = database.query("SELECT envelope FROM outbox"); row->step();) {
    const auto envelope = parsed<records::Envelope>(row, 0);
    if (envelope.sequence() > read[{envelope.to(), envelope.from()}]) count_letter(envelope.letter());
  }

  Query row = database.query(R"sql(
    SELECT holder, item, CAST(sum(count) AS BIGINT) FROM (
      SELECT holder, item, count FROM balances
      UNION ALL SELECT taker, item, count FROM ledger
      UNION ALL SELECT giver, item, -count FROM ledger
    ) AS moves WHERE holder != '' GROUP BY holder, item)sql");
  while (row->step()) books.by_ledger.push_back({row->bytes(0), row->bytes(1), row->integer(2)});
  return books;
}

std::vector<records::LedgerLine> read_history(Database& database, const LedgerFilter& filter) {
  std::string holders = " ";
  for (const std::string& holder : filter.holders) holders += holder + ' ';
  // A scan. Indexes would slow every commit, for the sake of a question that an operator seldom asks.
  Query row = database.query(
      "SELECT item, count, item_id, giver, taker, cause, owner, unix_time FROM ledger "
      "WHERE replace(?1, ' ' || giver || ' ', '') != ?1 OR replace(?1, ' ' || taker || ' ', '') != ?1 "
      "OR item = ?2 OR item_id = nullif(?3, 0) ORDER BY line",
      holders, filter.item, filter.item_id);
  std::vector<records::LedgerLine> lines;
  while (row->step()) {
    records::LedgerLine& line = lines.emplace_back();
    line.set_item(row->bytes(0));
    line.set_count(static_cast<std::uint32_t>(row->integer(1)));
    line.set_item_id(row->integer(2));
    line.set_from(row->bytes(3));
    line.set_to(row->bytes(4));
    line.set_cause(row->bytes(5));
    line.set_owner(row->bytes(6));
    line.set_unix_time(row->integer(7));
  }
  return lines;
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
