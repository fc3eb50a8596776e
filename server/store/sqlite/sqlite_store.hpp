#pragma once

#include <memory>
#include <string>

#include "store/store.hpp"

namespace passerby::store {

/// For writing, it makes or migrates the database file as needed, and keeps it private. Throws `StoreError`.
std::unique_ptr<Store> open_sqlite(const std::string& path, Access access = Access::read_write);

}  // namespace passerby::store
