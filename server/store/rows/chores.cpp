#include "store/rows/chores.hpp"

#include <algorithm>

#include "store/rows/escrow.hpp"
#include "store/rows/tables.hpp"
#include "store/sql/tables.hpp"

namespace passerby::store::rows {
namespace {

constexpr int expiries_at_once = 500;

bool is_wanted(const Ordering& ordering, const records::Chores& chores) {
  return std::ranges::any_of(chores.indexes(),
                             [&](const records::Index& each) { return ordering.serves(each); });
}

bool is_among(const records::Index& index, const std::vector<Ordering>& orderings) {
  return std::ranges::any_of(orderings, [&](const Ordering& each) { return each.serves(index); });
}

std::vector<std::pair<std::string, records::Row>> expired_rows(sql::Database& database, std::int64_t unix_ms,
                                                               int most) {
  std::vector<std::pair<std::string, records::Row>> found;
  for (const sql::Query row = database.query(
           "SELECT name, contents FROM table_rows WHERE expiry != 0 AND expiry <= ? ORDER BY expiry LIMIT ?",
           unix_ms, most);
       row->step();)
    found.emplace_back(row->bytes(0), sql::parsed<records::Row>(row, 1));
  return found;
}

}  // namespace

bool has_chores(sql::Database& database, const records::Chores& chores) {
  const std::vector<Ordering> orderings = Ordering::all(database);
  return !std::ranges::all_of(
             orderings, [&](const Ordering& each) { return each.is_built() && is_wanted(each, chores); }) ||
         !std::ranges::all_of(chores.indexes(),
                              [&](const records::Index& each) { return is_among(each, orderings); }) ||
         !expired_rows(database, chores.unix_ms(), 1).empty() || sql::has_expired_letters(database, chores);
}

void do_some_chores(sql::Database& database, const records::Chores& chores) {
  Tables tables(database);
  Consignment returns(chores.unix_ms());
  for (const auto& [table, row] : expired_rows(database, chores.unix_ms(), expiries_at_once)) {
    returns.return_items_of(table, row);
    tables.replace(table, &row, nullptr);
  }
  tables.finish();
  returns.dispatch(database, records::address::realm);
  sql::return_expired_letters(database, chores, expiries_at_once);

  for (const records::Index& index : chores.indexes()) {
    if (!is_among(index, Ordering::of_table(database, index.table()))) Ordering::create(database, index);
  }
  for (Ordering& ordering : Ordering::all(database)) {
    if (!is_wanted(ordering, chores)) {
      ordering.drop_further();
    } else if (!ordering.is_built()) {
      ordering.build_further();
    }
  }
}

}  // namespace passerby::store::rows
