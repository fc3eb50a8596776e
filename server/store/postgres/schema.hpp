#pragma once

#include "store/postgres/database.hpp"

namespace passerby::store::postgres {

/// Both throw `StoreError` for a newer format, and leave it untouched.
void migrate(Database& database);
void require_readable(Database& database);

}  // namespace passerby::store::postgres
