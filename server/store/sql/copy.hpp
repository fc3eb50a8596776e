#pragma once

#include "store/sql/database.hpp"

namespace passerby::store::sql {

/// Copies every row of a world, as it is at one moment, in one transaction. Both must have the present
/// format. Throws `StoreError` if `to` has a world already.
void copy_world(Database& from, Database& to);

}  // namespace passerby::store::sql
