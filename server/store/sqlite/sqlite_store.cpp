#include "store/sqlite/sqlite_store.hpp"

#include <fmt/core.h>

#include "store/private_files.hpp"
#include "store/sql/sql_store.hpp"
#include "store/sqlite/schema.hpp"

namespace passerby::store {

std::unique_ptr<Store> open_sqlite(const std::string& path, Access access) try {
  if (access == Access::read_write && path != ":memory:") make_database_private(path);
  auto database = std::make_unique<sqlite::Database>(path, access == Access::read_only);
  access == Access::read_only ? sqlite::require_readable(*database) : sqlite::migrate(*database);
  return sql::store_on(std::move(database));
} catch (const std::runtime_error& error) {
  throw StoreError(fmt::format("cannot open the database {}: {}", path, error.what()));
}

}  // namespace passerby::store
