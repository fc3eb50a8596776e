#pragma once

#include <string>

#include "store/store.hpp"

namespace passerby::store {

/// What a character and their account's bank gained and lost.
LedgerFilter lines_of(const Identity& identity);
/// By an item's key, or by the id of a single one, with or without a `#`.
LedgerFilter lines_of_item(const std::string& item);

}  // namespace passerby::store
