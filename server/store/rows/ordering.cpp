#include "store/rows/ordering.hpp"

#include <algorithm>

#include "store/sql/tables.hpp"

namespace passerby::store::rows {

using sql::Blob;

namespace {

constexpr std::int64_t usual_block = 1024;
constexpr int rows_at_once = 1000;

}  // namespace

Ordering::Ordering(sql::Database& database, const sql::Rows& row)
    : database_(&database),
      id_(row.integer(0)),
      index_(sql::parsed<records::Index>(row, 1)),
      state_(static_cast<State>(row.integer(2))),
      built_to_(row.bytes(3)) {}

std::vector<Ordering> Ordering::all(sql::Database& database) {
  std::vector<Ordering> found;
  for (const sql::Query row =
           database.query("SELECT id, definition, state, built_to FROM orderings ORDER BY id");
       row->step();)
    found.push_back({database, *row});
  return found;
}

std::vector<Ordering> Ordering::of_table(sql::Database& database, const std::string& table) {
  std::vector<Ordering> found;
  for (const sql::Query row = database.query(
           "SELECT id, definition, state, built_to FROM orderings WHERE name = ? AND state != ?", table,
           State::dropped);
       row->step();)
    found.push_back({database, *row});
  return found;
}

void Ordering::create(sql::Database& database, const records::Index& index) {
  const std::int64_t id = sql::only_integer(database.query("SELECT coalesce(max(id), 0) + 1 FROM orderings"));
  database.run("INSERT INTO orderings VALUES (?, ?, ?, ?, ?)", id, index.table(),
               Blob{index.SerializeAsString()}, State::building, Blob{});
  database.run("INSERT INTO ordering_blocks VALUES (?, ?, 0)", id, Blob{});
}

bool Ordering::serves(const records::Index& wanted) const {
  return state_ != State::dropped && index_.table() == wanted.table() &&
         std::ranges::equal(index_.fields(), wanted.fields());
}

std::optional<std::string> Ordering::entry_of(const records::Row* row) const {
  if (row == nullptr || (!is_built() && encode_key(row->key()) > built_to_)) return std::nullopt;
  std::optional<std::string> entry = encode_entry(index_, *row);
  return entry && entry->size() <= longest_entry ? entry : std::nullopt;
}

void Ordering::replace(const records::Row* before, const records::Row* after) {
  const std::optional<std::string> old_entry = entry_of(before);
  const std::optional<std::string> new_entry = entry_of(after);
  if (old_entry == new_entry && (!old_entry || before->expiry_ms() == after->expiry_ms())) return;
  if (old_entry) {
    database_->run("DELETE FROM ordering_entries WHERE ordering = ? AND entry = ?", id_, Blob{*old_entry});
    count_in(*old_entry, -1);
  }
  if (new_entry) {
    database_->run("INSERT INTO ordering_entries VALUES (?, ?, ?, ?)", id_, Blob{*new_entry},
                   Blob{encode_key(after->key())}, after->expiry_ms());
    count_in(*new_entry, 1);
  }
}

void Ordering::count_in(const std::string& entry, int change) {
  database_->run(
      "UPDATE ordering_blocks SET size = size + ?3 WHERE ordering = ?1 AND start = "
      "(SELECT start FROM ordering_blocks WHERE ordering = ?1 AND start <= ?2 ORDER BY start DESC LIMIT 1)",
      id_, Blob{entry}, change);
  has_changed_ = true;
}

void Ordering::balance() {
  if (!std::exchange(has_changed_, false)) return;
  std::vector<std::pair<std::string, std::int64_t>> uneven;
  for (const sql::Query row = database_->query(
           "SELECT start, size FROM ordering_blocks WHERE ordering = ? AND (size = 0 OR size > ?)", id_,
           2 * usual_block);
       row->step();)
    uneven.emplace_back(row->bytes(0), row->integer(1));
  for (auto& [start, size] : uneven) {
    if (size > 0) {
      split(std::move(start), size);
    } else if (!start.empty()) {
      database_->run("DELETE FROM ordering_blocks WHERE ordering = ? AND start = ?", id_, Blob{start});
    }
  }
}

void Ordering::split(std::string start, std::int64_t size) {
  for (; size > 2 * usual_block; size -= usual_block) {
    database_->run("UPDATE ordering_blocks SET size = ? WHERE ordering = ? AND start = ?", usual_block, id_,
                   Blob{start});
    const sql::Query next = database_->query(
        "SELECT entry FROM ordering_entries WHERE ordering = ? AND entry >= ? ORDER BY entry LIMIT 1 OFFSET "
        "?",
        id_, Blob{start}, usual_block);
    if (!next->step()) throw StoreError("an index of the table " + index_.table() + " is damaged");
    start = next->bytes(0);
    database_->run("INSERT INTO ordering_blocks VALUES (?, ?, ?)", id_, Blob{start}, size - usual_block);
  }
}

std::int64_t Ordering::position_of(const std::string& entry) const {
  return sql::only_integer(database_->query(R"sql(
    SELECT (SELECT CAST(coalesce(sum(size), 0) AS BIGINT) FROM ordering_blocks WHERE ordering = ?1 AND start < own.start)
         + (SELECT count(*) FROM ordering_entries WHERE ordering = ?1 AND entry >= own.start AND entry < ?2)
    FROM (SELECT start FROM ordering_blocks WHERE ordering = ?1 AND start <= ?2 ORDER BY start DESC LIMIT 1) AS own)sql",
                                            id_, Blob{entry}));
}

void Ordering::build_further() {
  std::vector<records::Row> next;
  for (const sql::Query row =
           database_->query("SELECT contents FROM table_rows WHERE name = ? AND key > ? ORDER BY key LIMIT ?",
                            index_.table(), Blob{built_to_}, rows_at_once);
       row->step();)
    next.push_back(sql::parsed<records::Row>(row, 0));
  if (next.size() < rows_at_once) state_ = State::built;
  built_to_ = is_built() ? "" : encode_key(next.back().key());
  for (const records::Row& row : next) replace(nullptr, &row);
  balance();
  database_->run("UPDATE orderings SET state = ?, built_to = ? WHERE id = ?", state_, Blob{built_to_}, id_);
}

void Ordering::drop_further() {
  database_->run("UPDATE orderings SET state = ? WHERE id = ?", State::dropped, id_);
  if (const sql::Query last = database_->query(
          "SELECT entry FROM ordering_entries WHERE ordering = ? ORDER BY entry LIMIT 1 OFFSET ?", id_,
          10 * rows_at_once);
      last->step())
    return database_->run("DELETE FROM ordering_entries WHERE ordering = ? AND entry <= ?", id_,
                          Blob{last->bytes(0)});
  database_->run("DELETE FROM ordering_entries WHERE ordering = ?", id_);
  database_->run("DELETE FROM ordering_blocks WHERE ordering = ?", id_);
  database_->run("DELETE FROM orderings WHERE id = ?", id_);
}

}  // namespace passerby::store::rows
