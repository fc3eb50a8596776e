#pragma once

#include "store/sqlite/database.hpp"

namespace passerby::store::sqlite {

// A backup carries a digest of all that is in it, since SQLite does not notice a changed byte within a value.
// All of these throw `StoreError`.

void seal(Database& database);
/// True also if it has no seal.
bool matches_its_seal(Database& database);
/// For a database that is going to change.
void remove_seal(Database& database);

}  // namespace passerby::store::sqlite
