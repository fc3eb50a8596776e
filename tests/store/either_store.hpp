#pragma once

#include <gtest/gtest.h>

#include "store/backup.hpp"
#include "store/sqlite/database.hpp"
#include "support/postgres.hpp"

namespace passerby::store {

/// For tests that run once on each kind of database.
class EitherStore : public testing::TestWithParam<std::string> {
 protected:
  EitherStore() {
    if (GetParam() == "PostgreSQL") world.postgres.url = server_.emplace().url();
  }

  [[nodiscard]] std::unique_ptr<Store> open() const { return world.open(Access::read_write); }

  /// Behind the store's back.
  void tamper(const std::string& in_sqlite, const std::string& in_postgres) const {
    if (!world.is_in_postgres()) return sqlite::Database(folder.path("world.db")).execute(in_sqlite);
    postgres::Database database(world.postgres);
    database.write([&] { database.execute(in_postgres); });
  }

  test::TempDir folder;
  WorldLocation world{folder.path()};

 private:
  std::optional<test::Postgres> server_;
};

#define ON_EITHER_STORE(Suite)                                               \
  INSTANTIATE_TEST_SUITE_P(, Suite, testing::Values("SQLite", "PostgreSQL"), \
                           [](const auto& each) { return each.param; })

}  // namespace passerby::store
