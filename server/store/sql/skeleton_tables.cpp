#include "base/names.hpp"
#include "store/sql/tables.hpp"

namespace passerby::store::sql {

bool index_some_names(Database& database) {
  constexpr int at_once = 5000;
  database.take_turn();
  std::int64_t last = 0;
  // Only a newer edition starts afresh, or two nodes that differ would take turns at it.
  std::int64_t edition = skeleton_edition();
  if (const Query newest = database.query("SELECT owner, edition FROM skeletons ORDER BY owner DESC LIMIT 1");
      newest->step() && newest->integer(1) >= edition) {
    last = newest->integer(0);
    edition = newest->integer(1);
  }
  if (last == 0) database.run("DELETE FROM skeletons");

  int count = 0;
  for (const Query row =
           database.query("SELECT id, name FROM characters WHERE id > ? ORDER BY id LIMIT ?", last, at_once);
       row->step(); ++count) {
    for (const std::string& skeleton : name_skeletons(row->bytes(1)))
      database.run("INSERT INTO skeletons VALUES (?, ?, ?) ON CONFLICT DO NOTHING", row->integer(0), skeleton,
                   edition);
  }
  return count == at_once;
}

bool has_look_alike(Database& database, const std::string& name) {
  // As a rule, that is only the character who was made last.
  while (index_some_names(database)) continue;
  const auto [as_written, in_lower_case] = name_skeletons(name);
  return database
      .query("SELECT 1 FROM skeletons WHERE skeleton IN (?, ?) LIMIT 1", as_written, in_lower_case)
      ->step();
}

}  // namespace passerby::store::sql
