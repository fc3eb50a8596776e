#include "store/world_location.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "store/location_file.hpp"
#include "store/postgres/url.hpp"

namespace passerby::store {
namespace {

/// `restore` and `migrate` set a world aside, and a folder with no other in its place was not meant to be
/// empty.
void require_none_set_aside(const std::string& data_folder) {
  const std::vector<std::string> replaced = DataFolder::replaced_worlds_in(data_folder);
  if (replaced.empty() || std::filesystem::exists(DataFolder::database_in(data_folder))) return;
  throw StoreError(fmt::format(
      "the world of {} was set aside in {}, and none is in its place; if it was moved into PostgreSQL, "
      "name that with --database; for a new world, use another data folder",
      data_folder, replaced.back()));
}

void require_no_past(const WorldLocation& world) {
  const std::string& folder = world.data_folder;
  if (const std::optional<LocationFile> note = LocationFile::read(folder); note && !note->database.empty())
    throw StoreError(fmt::format("{} has no world, and that of {} was last in {}; for a new world, delete {}",
                                 world.description(), folder, note->database, LocationFile::path_in(folder)));
  if (std::filesystem::exists(DataFolder::database_in(folder)))
    throw StoreError(
        fmt::format("{} has no world, and {} has one; move it there with `passerby migrate`, or for a new "
                    "world, use another data folder",
                    world.description(), folder));
}

}  // namespace

std::string WorldLocation::description() const {
  if (is_in_postgres()) return postgres::without_secrets(postgres.url);
  return std::filesystem::absolute(DataFolder::database_in(data_folder)).lexically_normal();
}

void WorldLocation::heed_signpost() const {
  if (is_in_postgres()) return;
  const std::optional<LocationFile> note = LocationFile::read(data_folder);
  if (!note || note->database.empty()) return;
  throw StoreError(
      fmt::format("the world of {} is in {}; name it with --database, or to use SQLite here again, restore a "
                  "backup with --database ''",
                  data_folder, note->database));
}

std::unique_ptr<Store> open_to_serve(const WorldLocation& world, const std::string& game_folder) {
  world.heed_signpost();
  if (!world.is_in_postgres()) require_none_set_aside(world.data_folder);
  std::unique_ptr<Store> store = world.open(Access::read_write);
  if (world.is_in_postgres() && store->is_blank()) require_no_past(world);
  store->index_names();
  LocationFile{std::filesystem::absolute(game_folder).lexically_normal(),
               world.is_in_postgres() ? world.description() : ""}
      .write(world.data_folder);
  return store;
}

}  // namespace passerby::store
