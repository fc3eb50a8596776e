#pragma once

#include <vector>

#include "store/rows/keys.hpp"
#include "store/sql/database.hpp"

namespace passerby::store::rows {

/// An index, as it is stored: an **entry** for each row, and **blocks** that count them. A rank is the sum of
/// the blocks before an entry, and a count within one.
///
/// It is known by its table and its fields alone, and is kept up whether or not the writer's scripts declare
/// it. So nodes with different scripts cannot leave it wrong.
class Ordering {
 public:
  /// An entry must fit a page of PostgreSQL's own index.
  static constexpr std::size_t longest_entry = 2000;

  /// Of all tables, those that are being dropped too.
  static std::vector<Ordering> all(sql::Database& database);
  static std::vector<Ordering> of_table(sql::Database& database, const std::string& table);
  static void create(sql::Database& database, const records::Index& index);

  [[nodiscard]] const records::Index& index() const { return index_; }
  [[nodiscard]] std::int64_t id() const { return id_; }
  [[nodiscard]] bool is_built() const { return state_ == State::built; }
  [[nodiscard]] bool serves(const records::Index& wanted) const;

  /// For a change to a row. Null stands for none.
  void replace(const records::Row* before, const records::Row* after);
  /// After changes, it splits the blocks that have grown and removes the empty ones.
  void balance();
  /// How many entries come before that one.
  [[nodiscard]] std::int64_t position_of(const std::string& entry) const;

  /// Each does a part, so that no commit takes long.
  void build_further();
  void drop_further();

 private:
  enum class State : std::uint8_t { building, built, dropped };

  Ordering(sql::Database& database, const sql::Rows& row);

  [[nodiscard]] std::optional<std::string> entry_of(const records::Row* row) const;
  void count_in(const std::string& entry, int change);
  void split(std::string start, std::int64_t size);

  sql::Database* database_;
  std::int64_t id_;
  records::Index index_;
  State state_;
  /// While it is being built, it has the rows up to this key.
  std::string built_to_;
  bool has_changed_ = false;
};

}  // namespace passerby::store::rows
