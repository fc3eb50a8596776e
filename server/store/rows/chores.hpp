#pragma once

#include "protocol/records.hpp"
#include "store/sql/database.hpp"

namespace passerby::store::rows {

bool has_chores(sql::Database& database, const records::Chores& chores);
/// Only so many that the commit stays short.
void do_some_chores(sql::Database& database, const records::Chores& chores);

}  // namespace passerby::store::rows
