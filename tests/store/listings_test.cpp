#include <gmock/gmock.h>

#include "base/random.hpp"
#include "store/either_store.hpp"
#include "store/ledger/audit.hpp"
#include "store/sql/tables.hpp"
#include "store/sqlite/schema.hpp"
#include "support/stored_characters.hpp"

namespace passerby::store {
namespace {

using StoredListings = EitherStore;
ON_EITHER_STORE(StoredListings);

TEST_P(StoredListings, PagesOfAnySizeAddUpToTheLinesThatMatchInOrder) {
  const std::unique_ptr<Store> store = open();
  Random random(Seed{1});
  const auto any_of = [&](const std::vector<std::string>& words) {
    return words[random.between(0, std::ssize(words) - 1)];
  };
  const std::vector<std::string> holders{"", "bank/1", "character/1", "character/11", "ground/a b"};
  records::Commit commit;
  for (std::uint32_t number = 0; number < 120; ++number) {
    records::LedgerLine& line = *commit.add_ledger() =
        records::ledger_line({}, any_of(holders), any_of(holders), "trade");
    line.set_item(any_of({"gold", "gem", "7"}));
    line.set_item_id(random.between(0, 1) * 7);
    line.set_count(number);
  }
  test::commit_as_operator(*store, commit);

  for (const LedgerFilter& filter : std::vector<LedgerFilter>{{.holders = {"character/1", "bank/1"}},
                                                              {.item = "gold"},
                                                              {.item = "7", .item_id = 7},
                                                              {.item = "none"}}) {
    std::vector<std::uint32_t> expected;
    for (const records::LedgerLine& line : commit.ledger()) {
      if (std::ranges::count(filter.holders, line.from()) + std::ranges::count(filter.holders, line.to()) >
              0 ||
          line.item() == filter.item || (line.item_id() != 0 && line.item_id() == filter.item_id))
        expected.push_back(line.count());
    }
    for (const std::uint32_t limit : {1, 7, std::max(static_cast<int>(expected.size()), 1), 1000}) {
      std::vector<std::uint32_t> listed;
      for (std::optional<std::uint64_t> after = 0; after;) {
        const Page<records::LedgerLine> page = store->history(filter, {*after, limit});
        EXPECT_EQ(page.rows.size(), std::min<std::size_t>(limit, expected.size() - listed.size()));
        for (const records::LedgerLine& line : page.rows) listed.push_back(line.count());
        ASSERT_EQ(page.next.has_value(), listed.size() < expected.size());
        after = page.next;
      }
      EXPECT_EQ(listed, expected);
    }
  }
}

TEST_P(StoredListings, TheAuditReadsEveryPageAndListsOnlySoManyProblems) {
  const std::unique_ptr<Store> store = open();
  records::Commit commit;
  for (int number = 0; number < 2500; ++number) {
    records::Entry& entry = *commit.add_entries();
    entry.set_key("pile/" + std::to_string(number));
    entry.mutable_pile()->mutable_place()->set_zone(std::to_string(number));
    records::Stack& stack = *entry.mutable_pile()->mutable_stack();
    stack.set_item("gold");
    stack.set_count(2);
    if (number % 2 == 0)
      *commit.add_ledger() =
          records::ledger_line(stack, "", records::holder::ground(std::to_string(number)), "drop");
  }
  test::commit_as_operator(*store, commit);

  const Audit books = audit(store->books());
  EXPECT_EQ(books.totals.at("gold"), 5000);
  EXPECT_EQ(books.problems.front(), "ground/1 holds 2 gold, and the ledger says 0");
  EXPECT_EQ(books.problems.size(), Books::most_listed + 1);
  EXPECT_EQ(books.problems.back(), "and so on, 250 more");
}

/// In the steps of SQLite's own machine.
std::int64_t cost_of_pages(int lines) {
  sqlite::Database database(":memory:");
  sqlite::migrate(database);
  database.run(
      "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?) "
      "INSERT INTO ledger SELECT i, 0, 'realm', 'gold', 1, i, 'bank/1', 'character/1', 'bank' FROM n",
      lines);
  const auto steps = [&] {
    return sql::only_integer(database.query("SELECT sum(nstep) FROM sqlite_stmt WHERE NOT busy"));
  };
  const std::int64_t before = steps();
  for (const int after : {0, lines - 50}) {
    for (const LedgerFilter& filter :
         std::vector<LedgerFilter>{{.holders = {"character/1", "bank/1", "bank/2"}},
                                   {.item = "gold"},
                                   {.item = "0", .item_id = 100'000}})
      sql::read_history(database, filter, {static_cast<std::uint64_t>(after), 10});
  }
  return steps() - before;
}

TEST(LedgerPage, CostsNoMoreInALongLedgerOrNearItsEnd) {
  EXPECT_EQ(cost_of_pages(5000), cost_of_pages(100));
}

}  // namespace
}  // namespace passerby::store
