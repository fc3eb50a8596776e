#include "store/sqlite/sqlite_store.hpp"

#include <fmt/core.h>

#include "store/sql/sql_store.hpp"
#include "store/sqlite/schema.hpp"

namespace passerby::store {

std::unique_ptr<Store> open_sqlite(const std::string& path, Access access) try {
  auto database = std::make_unique<sqlite::Database>(path, access == Access::read_only);
  access == Access::read_only ? sqlite::require_current(*database) : sqlite::migrate(*database);
  return sql::store_on(std::move(database));
} catch (const StoreError& error) {
  throw StoreError(fmt::format("cannot open the database {}: {}", path, error.what()));
}

}  // namespace passerby::store
