#include <gtest/gtest.h>

#include "store/sql/tables.hpp"
#include "store/sqlite/schema.hpp"

namespace passerby::store {
namespace {

/// In the steps of SQLite's virtual machine.
std::int64_t cost_of_a_claim(int letters, int maps) {
  sqlite::Database database(":memory:");
  sqlite::migrate(database);
  const std::string variable = records::variable_key_prefix + std::string("gems");
  database.run("INSERT INTO entries VALUES ('realm', ?, x'')", variable);
  for (int letter = 0; letter < letters; ++letter)
    database.run("INSERT INTO entries VALUES ('realm', ?, x'')", "letter/" + std::to_string(letter));
  database.run("INSERT INTO entries VALUES ('realm', 'variable0', x'')");
  for (int map = 0; map < maps; ++map) sql::fence(database, "zone/" + std::to_string(map));

  const auto steps = [&] {
    return sql::only_integer(database.query("SELECT sum(nstep) FROM sqlite_stmt WHERE NOT busy"));
  };
  const std::int64_t before = steps();
  EXPECT_EQ(sql::claim(database, "zone/east", {}).world_size(), 1);
  return steps() - before;
}

TEST(Claim, CostsNoMoreForWaitingLettersOrOtherMaps) {
  EXPECT_EQ(cost_of_a_claim(1000, 1), cost_of_a_claim(1, 1));
  EXPECT_EQ(cost_of_a_claim(1, 1000), cost_of_a_claim(1, 1));
}

}  // namespace
}  // namespace passerby::store
