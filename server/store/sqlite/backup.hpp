#pragma once

#include <atomic>
#include <string>

namespace passerby::store {

/// Copies a database, which may be in use, as it is at one moment. The file is whole or absent, and is never
/// one that was there before. Throws `StoreError`, also if the database is damaged.
void back_up(const std::string& database, const std::string& file, const std::atomic<bool>& give_up);

/// Makes a backup the world of a data folder that no server is using. The backup is checked first, and left
/// as it is. Gives the folder to which the world that was there has gone, if there was one. Throws
/// `StoreError`.
std::string restore(const std::string& file, const std::string& data_folder);

}  // namespace passerby::store
