#include "store/backup.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "store/data_folder.hpp"
#include "store/ledger/audit.hpp"
#include "store/location_file.hpp"
#include "store/private_files.hpp"
#include "store/sql/copy.hpp"
#include "store/sql/tables.hpp"
#include "store/sqlite/database.hpp"
#include "store/sqlite/schema.hpp"
#include "store/sqlite/seal.hpp"

namespace passerby::store {
namespace {

namespace fs = std::filesystem;

void require_undamaged(sqlite::Database& database) {
  if (!database.query("SELECT 1 FROM sqlite_schema")->step()) throw StoreError("it is empty");
  for (const sql::Query verdict = database.query("PRAGMA integrity_check(1)"); verdict->step();) {
    if (verdict->bytes(0) != "ok") throw StoreError("the database is damaged: " + verdict->bytes(0));
  }
  if (!sqlite::matches_its_seal(database))
    throw StoreError("it does not match its checksum: it was damaged or changed after it was made");
}

/// Copying would carry a damaged index along unnoticed.
void check_and_copy(sqlite::Database& database, const UnfinishedFile& copy) {
  require_undamaged(database);
  database.run("VACUUM INTO ?", copy.path());
}

/// Empty if its books balance. It also reads every record, and throws at one that is damaged.
std::string imbalance_of(sqlite::Database& database) {
  const Audit books = audit(database.read([&] { return sql::read_books(database); }));
  return books.problems.empty() ? "" : "its holdings do not match its ledger: " + books.problems.front();
}

/// Also brings it up to this version's format.
void require_balanced_books(const std::string& path) {
  sqlite::Database database(path);
  sqlite::migrate(database);
  if (const std::string imbalance = imbalance_of(database); !imbalance.empty()) throw StoreError(imbalance);
}

void write_sealed_copy(const WorldLocation& world, const UnfinishedFile& copy,
                       const std::atomic<bool>& give_up) {
  if (world.is_in_postgres()) {
    sqlite::Database target(copy.path());
    target.give_up_when(give_up);
    sqlite::migrate(target);
    sql::copy_world(*connect_to_postgres({world.postgres.url}, Access::read_only), target);
    target.execute("PRAGMA journal_mode = DELETE");
  } else {
    sqlite::Database source(DataFolder::database_in(world.data_folder), true);
    source.give_up_when(give_up);
    check_and_copy(source, copy);
  }
  sqlite::Database finished(copy.path());
  finished.give_up_when(give_up);
  sqlite::seal(finished);
}

void upload(const std::string& database, const WorldLocation& world) {
  sqlite::Database source(database);
  sql::copy_world(source, *connect_to_postgres({world.postgres.url, postgres::Company::nobody}));
}

void point_to(const WorldLocation& world) {
  LocationFile note = LocationFile::read(world.data_folder).value_or(LocationFile());
  note.database = world.is_in_postgres() ? world.description() : "";
  note.write(world.data_folder);
}

std::string cause_of(const std::exception& error) {
  const auto* of_file = dynamic_cast<const fs::filesystem_error*>(&error);
  return of_file == nullptr ? error.what() : of_file->path1().string() + ": " + of_file->code().message();
}

}  // namespace

void back_up(const WorldLocation& world, const std::string& file, const std::atomic<bool>& give_up) try {
  if (fs::exists(file)) throw StoreError("it exists already");
  make_private_folder(fs::absolute(file).parent_path());
  const UnfinishedFile copy(file);
  write_sealed_copy(world, copy, give_up);

  // It is read back as `restore` would read it.
  sqlite::Database written(copy.path(), true);
  written.give_up_when(give_up);
  require_undamaged(written);
  std::string imbalance;
  try {
    imbalance = imbalance_of(written);
  } catch (const StoreError& unreadable) {
    if (give_up) throw;
    imbalance = unreadable.what();
  }
  if (imbalance.empty()) return copy.finish();
  // It is a true copy, and may be the only one of this world.
  copy.finish(".unbalanced");
  throw StoreError(
      fmt::format("{}; `restore` would refuse it, and so it is named {}.unbalanced", imbalance, file));
} catch (const std::runtime_error& error) {
  throw StoreError(fmt::format("cannot back up to {}: {}", file, cause_of(error)));
}

std::string restore(const std::string& file, const WorldLocation& world) try {
  if (!fs::is_regular_file(file)) throw StoreError("there is no such file");
  const std::string& data_folder = world.data_folder;
  const DataFolder folder(data_folder);
  give_to_owner_of(data_folder, folder.lock_path());
  const UnfinishedFile copy(folder.database_path());
  sqlite::Database source(file, true);
  check_and_copy(source, copy);
  require_balanced_books(copy.path());
  if (world.is_in_postgres()) {
    upload(copy.path(), world);
    // A folder that has a world keeps it, since this may be a trial of the backup.
    if (!fs::exists(folder.database_path()) && !LocationFile::read(data_folder)) point_to(world);
    return "";
  }
  give_to_owner_of(data_folder, copy.path());
  std::string old_world = folder.set_world_aside();
  copy.finish();
  if (LocationFile::read(data_folder)) point_to(world);
  return old_world;
} catch (const std::runtime_error& error) {
  throw StoreError(fmt::format("cannot restore {}: {}", file, cause_of(error)));
}

std::string move_into_postgres(const WorldLocation& world) try {
  if (const auto note = LocationFile::read(world.data_folder); note && !note->database.empty())
    throw StoreError("it is in " + note->database + " already");
  if (!fs::exists(DataFolder::database_in(world.data_folder))) throw StoreError("there is none");
  const DataFolder folder(world.data_folder);
  require_balanced_books(folder.database_path());
  upload(folder.database_path(), world);
  // So that nobody serves the stale copy, or an empty world, by leaving a flag out.
  point_to(world);
  return folder.set_world_aside();
} catch (const std::runtime_error& error) {
  throw StoreError(fmt::format("cannot move the world of {}: {}", world.data_folder, cause_of(error)));
}

}  // namespace passerby::store
