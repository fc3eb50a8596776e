#pragma once

#include "store/postgres/database.hpp"
#include "store/store.hpp"

namespace passerby::store {

/// Makes the schema `passerby`, or brings it up to date, unless it is only to be read. Throws `StoreError`.
/// It has the patience for work in bulk, and so has a store that is only read.
std::unique_ptr<postgres::Database> connect_to_postgres(const postgres::Address& address,
                                                        Access access = Access::read_write);
std::unique_ptr<Store> open_postgres(const postgres::Address& address, Access access = Access::read_write);

}  // namespace passerby::store
