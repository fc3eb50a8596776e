#pragma once

#include "store/data_folder.hpp"
#include "store/postgres/postgres_store.hpp"
#include "store/sqlite/sqlite_store.hpp"

namespace passerby::store {

/// Where a world is kept.
struct Whereabouts {
  std::string data_folder;
  /// Without a URL, it is in the folder's SQLite file.
  postgres::Address postgres;

  [[nodiscard]] bool is_in_postgres() const { return !postgres.url.empty(); }

  [[nodiscard]] std::unique_ptr<Store> open(Access access) const {
    if (!is_in_postgres()) return open_sqlite(DataFolder::database_in(data_folder), access);
    return open_postgres(access == Access::read_only ? postgres::Address{postgres.url} : postgres, access);
  }
};

}  // namespace passerby::store
