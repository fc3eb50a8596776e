#include "store/ledger/tally.hpp"

namespace passerby::store {
namespace {

constexpr std::size_t most_recent_counts = 50'000;

template <class Finding>
void list_in(Books& books, std::vector<Finding>& list, Finding finding) {
  if (list.size() < Books::most_listed) return list.push_back(std::move(finding));
  ++books.unlisted;
}

}  // namespace

Tally::Tally() {
  scratch_.execute(R"sql(
    BEGIN;
    CREATE TABLE counts (holder, item, held, by_ledger, PRIMARY KEY (holder, item)) WITHOUT ROWID;
    CREATE TABLE singles (id INTEGER PRIMARY KEY, holder))sql");
}

void Tally::add_held(const std::string& holder, const records::Stack& stack) {
  books_.totals[stack.item()] += stack.count();
  counts_of(holder, stack.item()).held += stack.count();
  if (stack.id() == 0) return;
  if (const sql::Query first = scratch_.query("SELECT holder FROM singles WHERE id = ?", stack.id());
      first->step())
    return list_in(books_, books_.duplicates, {stack.item(), stack.id(), first->bytes(0), holder});
  scratch_.run("INSERT INTO singles VALUES (?, ?)", stack.id(), holder);
}

void Tally::add_by_ledger(std::string holder, std::string item, std::int64_t count) {
  if (!holder.empty()) counts_of(std::move(holder), std::move(item)).by_ledger += count;
}

Books Tally::finish() && {
  spill();
  for (const sql::Query row =
           scratch_.query("SELECT * FROM counts WHERE held != by_ledger ORDER BY holder, item");
       row->step();)
    list_in(books_, books_.differences, {row->bytes(0), row->bytes(1), row->integer(2), row->integer(3)});
  return std::move(books_);
}

Tally::Counts& Tally::counts_of(std::string holder, std::string item) {
  if (recent_.size() == most_recent_counts) spill();
  return recent_[{std::move(holder), std::move(item)}];
}

void Tally::spill() {
  for (const auto& [key, counts] : std::exchange(recent_, {})) {
    scratch_.run(
        "INSERT INTO counts VALUES (?1, ?2, ?3, ?4) "
        "ON CONFLICT DO UPDATE SET held = held + ?3, by_ledger = by_ledger + ?4",
        key.first, key.second, counts.held, counts.by_ledger);
  }
}

}  // namespace passerby::store
