#pragma once

#include "store/sql/database.hpp"
#include "store/store.hpp"

namespace passerby::store::sql {

/// The database must have the present format.
std::unique_ptr<Store> store_on(std::unique_ptr<Database> database);

}  // namespace passerby::store::sql
