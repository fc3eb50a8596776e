#pragma once

#include "store/data_folder.hpp"
#include "store/postgres/postgres_store.hpp"
#include "store/sqlite/sqlite_store.hpp"

namespace passerby::store {

/// Where a world is kept.
struct WorldLocation {
  std::string data_folder;
  /// Without a URL, it is in the folder's SQLite file.
  postgres::Address postgres;

  [[nodiscard]] bool is_in_postgres() const { return !postgres.url.empty(); }
  /// For people, and with no password.
  [[nodiscard]] std::string description() const;
  /// Throws `StoreError` if no database is named, while the data folder's location file points to one.
  void heed_signpost() const;

  [[nodiscard]] std::unique_ptr<Store> open(Access access) const {
    if (!is_in_postgres()) return open_sqlite(DataFolder::database_in(data_folder), access);
    return open_postgres(access == Access::read_only ? postgres::Address{postgres.url} : postgres, access);
  }
};

/// Opens the world for the game in that folder, and notes both in the data folder. Throws
/// `std::runtime_error` rather than begin an empty world for a data folder whose world is elsewhere.
std::unique_ptr<Store> open_to_serve(const WorldLocation& world, const std::string& game_folder);

}  // namespace passerby::store
