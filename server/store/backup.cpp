#include "store/backup.hpp"

#include <fcntl.h>
#include <unistd.h>
#include <filesystem>

#include <fmt/format.h>
#include <sys/stat.h>

#include "base/time_text.hpp"
#include "store/data_folder.hpp"
#include "store/ledger/audit.hpp"
#include "store/sql/copy.hpp"
#include "store/sqlite/database.hpp"
#include "store/sqlite/schema.hpp"
#include "store/sqlite/sqlite_store.hpp"

namespace passerby::store {
namespace {

namespace fs = std::filesystem;

/// A file that is removed unless it has been given its name.
class UnfinishedFile : Pinned {
 public:
  explicit UnfinishedFile(const std::string& name) : name_(name), path_(name + ".partial") {
    fs::remove(path_);
    // It will hold password hashes.
    const int made = creat(path_.c_str(), S_IRUSR | S_IWUSR);
    if (made < 0) throw fs::filesystem_error("", path_, {errno, std::generic_category()});
    close(made);
  }

  ~UnfinishedFile() {
    std::error_code absent;
    fs::remove(path_, absent);
  }

  [[nodiscard]] const std::string& path() const { return path_; }

  void finish() const {
    sync(path_);
    fs::rename(path_, name_);
    sync(fs::absolute(name_).parent_path());
  }

 private:
  static void sync(const std::string& path) {
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    const int cause = file < 0 || fsync(file) != 0 ? errno : 0;
    if (file >= 0) close(file);
    if (cause != 0) throw fs::filesystem_error("", path, {cause, std::generic_category()});
  }

  std::string name_;
  std::string path_;
};

/// Copying would carry a damaged index along unnoticed.
void check_and_copy(sqlite::Database& database, const UnfinishedFile& copy) {
  if (!database.query("SELECT 1 FROM sqlite_schema")->step()) throw StoreError("it is empty");
  for (const sql::Query verdict = database.query("PRAGMA integrity_check(1)"); verdict->step();) {
    if (verdict->bytes(0) != "ok") throw StoreError("the database is damaged: " + verdict->bytes(0));
  }
  database.run("VACUUM INTO ?", copy.path());
}

/// Also brings it up to this version's format.
void require_balanced_books(const std::string& database) {
  const Audit books = audit(open_sqlite(database)->books());
  if (!books.problems.empty())
    throw StoreError("its holdings do not match its ledger: " + books.problems.front());
}

/// The files are moved as they are, since they may be damaged.
std::string set_aside(const std::string& database) {
  const fs::path folder =
      fs::path(database).replace_filename("replaced-" + time_for_file_name(std::chrono::system_clock::now()));
  for (const char* ending : {"", "-wal", "-shm"}) {
    const fs::path file = database + ending;
    if (!fs::exists(file)) continue;
    fs::create_directory(folder);
    fs::rename(file, folder / file.filename());
  }
  return fs::exists(folder) ? folder.string() : "";
}

/// Root restores, and the service must be able to write afterwards.
void give_to_owner_of(const std::string& folder, const std::string& file) {
  struct stat owner{};
  if (geteuid() != 0 || stat(folder.c_str(), &owner) != 0) return;
  if (lchown(file.c_str(), owner.st_uid, owner.st_gid) != 0)
    throw fs::filesystem_error("", file, {errno, std::generic_category()});
}

void upload(const std::string& database, const Whereabouts& world) {
  sqlite::Database source(database);
  sql::copy_world(source, *connect_to_postgres({world.postgres.url, postgres::Company::nobody}));
}

std::string cause_of(const std::exception& error) {
  const auto* of_file = dynamic_cast<const fs::filesystem_error*>(&error);
  return of_file == nullptr ? error.what() : of_file->path1().string() + ": " + of_file->code().message();
}

}  // namespace

void back_up(const Whereabouts& world, const std::string& file, const std::atomic<bool>& give_up) try {
  if (fs::exists(file)) throw StoreError("it exists already");
  fs::create_directories(fs::absolute(file).parent_path());
  const UnfinishedFile copy(file);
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
  copy.finish();
} catch (const std::runtime_error& error) {
  throw StoreError(fmt::format("cannot back up to {}: {}", file, cause_of(error)));
}

std::string restore(const std::string& file, const Whereabouts& world) try {
  if (!fs::is_regular_file(file)) throw StoreError("there is no such file");
  const std::string& data_folder = world.data_folder;
  const DataFolder folder(data_folder);
  const UnfinishedFile copy(folder.database_path());
  sqlite::Database source(file, true);
  check_and_copy(source, copy);
  require_balanced_books(copy.path());
  if (world.is_in_postgres()) {
    upload(copy.path(), world);
    return "";
  }
  give_to_owner_of(data_folder, copy.path());
  give_to_owner_of(data_folder, folder.lock_path());
  std::string old_world = set_aside(folder.database_path());
  copy.finish();
  return old_world;
} catch (const std::runtime_error& error) {
  throw StoreError(fmt::format("cannot restore {}: {}", file, cause_of(error)));
}

std::string move_into_postgres(const Whereabouts& world) try {
  if (!fs::exists(DataFolder::database_in(world.data_folder))) throw StoreError("there is none");
  const DataFolder folder(world.data_folder);
  require_balanced_books(folder.database_path());
  upload(folder.database_path(), world);
  // So that nobody serves the stale copy by leaving a flag out.
  return set_aside(folder.database_path());
} catch (const std::runtime_error& error) {
  throw StoreError(fmt::format("cannot move the world of {}: {}", world.data_folder, cause_of(error)));
}

}  // namespace passerby::store
