#include "store/postgres/postgres_store.hpp"

#include <fmt/core.h>

#include "store/postgres/schema.hpp"
#include "store/sql/sql_store.hpp"

namespace passerby::store {

std::unique_ptr<postgres::Database> connect_to_postgres(const postgres::Address& address, Access access) try {
  auto database = std::make_unique<postgres::Database>(address, access);
  // A server that hangs is found out here, before there is reason to wait long for it.
  database->read([] {});
  database->set_patience(postgres::patience_in_bulk);
  access == Access::read_only ? postgres::require_readable(*database) : postgres::migrate(*database);
  return database;
} catch (const StoreError& error) {
  // Without the URL, which may hold a password.
  throw StoreError(fmt::format("cannot open the PostgreSQL database: {}", error.what()));
}

std::unique_ptr<Store> open_postgres(const postgres::Address& address, Access access) {
  std::unique_ptr<postgres::Database> database = connect_to_postgres(address, access);
  if (access == Access::read_write) database->set_patience(postgres::patience_in_play);
  return sql::store_on(std::move(database));
}

}  // namespace passerby::store
