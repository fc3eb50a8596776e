#pragma once

#include "store/sqlite/database.hpp"

namespace passerby::store::sqlite {

/// Brings a database of any earlier version up to this one, in one transaction.
/// Throws `StoreError`, having written nothing, if it is from a later version or from another program.
void migrate(Database& database);

/// Throws `StoreError` unless the database has exactly this version.
void require_current(Database& database);

}  // namespace passerby::store::sqlite
