#include "store/rows/tables.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "store/sql/tables.hpp"

namespace passerby::store::rows {

using sql::Blob;

std::optional<records::Row> Tables::load(const std::string& table, const std::string& key) {
  const sql::Query row =
      database_.query("SELECT contents FROM table_rows WHERE name = ? AND key = ?", table, Blob{key});
  return row->step() ? std::optional(sql::parsed<records::Row>(row, 0)) : std::nullopt;
}

void Tables::replace(const std::string& table, const records::Row* before, const records::Row* after) {
  if (after != nullptr) {
    database_.run(
        "INSERT INTO table_rows VALUES (?1, ?2, ?3, ?4) ON CONFLICT (name, key) DO UPDATE SET expiry = ?3, "
        "contents = ?4",
        table, Blob{encode_key(after->key())}, after->expiry_ms(), Blob{after->SerializeAsString()});
  } else if (before != nullptr) {
    database_.run("DELETE FROM table_rows WHERE name = ? AND key = ?", table,
                  Blob{encode_key(before->key())});
  }
  for (Ordering& ordering : orderings_of(table)) ordering.replace(before, after);
}

bool Tables::can_index(const std::string& table, const records::Row& row) {
  return std::ranges::all_of(orderings_of(table), [&](const Ordering& each) {
    return encode_entry(each.index(), row).value_or("").size() <= Ordering::longest_entry;
  });
}

void Tables::finish() {
  for (auto& [table, orderings] : orderings_) {
    for (Ordering& ordering : orderings) ordering.balance();
  }
}

std::vector<Ordering>& Tables::orderings_of(const std::string& table) {
  const auto [entry, is_new] = orderings_.try_emplace(table);
  if (is_new) entry->second = Ordering::of_table(database_, table);
  return entry->second;
}

records::Answer::Rows Tables::answer(const records::RowQuery& query) {
  records::Answer::Rows out;
  if (query.kind() == records::RowQuery::KIND_GET) {
    std::optional<records::Row> row = load(query.table(), encode_key(query.key()));
    if (row && !has_expired(*row, query.unix_ms())) *out.add_rows() = std::move(*row);
    return out;
  }
  if (!query.has_index()) {
    list(query, nullptr, out);
    return out;
  }

  const std::vector<Ordering>& orderings = orderings_of(query.table());
  const auto ordering =
      std::ranges::find_if(orderings, [&](const Ordering& each) { return each.serves(query.index()); });
  if (ordering == orderings.end() || !ordering->is_built()) {
    out.set_must_wait(true);
  } else if (query.kind() == records::RowQuery::KIND_LIST) {
    list(query, &*ordering, out);
  } else if (query.kind() == records::RowQuery::KIND_RANK) {
    out.set_number(rank(query, *ordering));
  } else if (const Range range = range_of(query); range.first < range.beyond) {
    out.set_number(ordering->position_of(range.beyond) - ordering->position_of(range.first));
  }
  return out;
}

void Tables::list(const records::RowQuery& query, const Ordering* ordering, records::Answer::Rows& out) {
  const Range range = range_of(query);
  const auto select = [&](const char* what, const char* column, const auto&... more) {
    return database_.query(fmt::format("SELECT {1}, {0} AND {1} >= ?2 AND {1} < ?3 AND (expiry = 0 OR expiry "
                                       "> ?4) ORDER BY {1} {2} LIMIT ?5",
                                       what, column, query.reverse() ? "DESC" : "ASC"),
                           query.table(), Blob{range.first}, Blob{range.beyond}, query.unix_ms(),
                           query.limit(), more...);
  };
  // A subquery and not a join, so that no planner reads more than the page.
  const sql::Query row = ordering == nullptr
                             ? select("contents FROM table_rows WHERE name = ?1", "key")
                             : select(
                                   "(SELECT contents FROM table_rows WHERE name = ?1 AND key = e.key) "
                                   "FROM ordering_entries e WHERE ordering = ?6",
                                   "entry", ordering->id());
  while (row->step()) {
    out.add_cursors(row->bytes(0));
    *out.add_rows() = sql::parsed<records::Row>(row, 1);
  }
}

std::int64_t Tables::rank(const records::RowQuery& query, const Ordering& ordering) {
  const std::optional<records::Row> row = load(query.table(), encode_key(query.key()));
  if (!row || has_expired(*row, query.unix_ms())) return 0;
  const std::optional<std::string> entry = encode_entry(ordering.index(), *row);
  const Range range = range_of(query);
  if (!entry || *entry < range.first || *entry >= range.beyond) return 0;
  if (query.reverse()) return ordering.position_of(range.beyond) - ordering.position_of(*entry);
  return 1 + ordering.position_of(*entry) - (range.first.empty() ? 0 : ordering.position_of(range.first));
}

}  // namespace passerby::store::rows
