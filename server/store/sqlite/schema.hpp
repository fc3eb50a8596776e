#pragma once

#include "store/sqlite/database.hpp"

namespace passerby::store::sqlite {

/// Brings a database of any earlier version up to this one, in one transaction.
/// Throws `StoreError`, having written nothing, if it is from a later version or from another program.
void migrate(Database& database);

/// Throws `StoreError` unless its accounts and its ledger can be read as they are.
void require_readable(Database& database);

}  // namespace passerby::store::sqlite
