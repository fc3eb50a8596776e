#pragma once

#include <atomic>

#include "store/world_location.hpp"

namespace passerby::store {

// A backup is an SQLite file, wherever the world is. All of these throw `StoreError`.

/// Copies a world, which may be in use, as it is at one moment. The file is whole or absent, and is never one
/// that was there before. It has passed the checks that `restore` makes.
void back_up(const WorldLocation& world, const std::string& file, const std::atomic<bool>& give_up);

/// Makes a backup the world of a data folder that no server is using, or of a PostgreSQL database that has
/// none. The backup is checked first, and left as it is. Gives the folder to which the world that was there
/// has gone, if there was one.
std::string restore(const std::string& file, const WorldLocation& world);

/// From the data folder into the PostgreSQL database. Gives the folder to which the SQLite file has gone.
std::string move_into_postgres(const WorldLocation& world);

}  // namespace passerby::store
