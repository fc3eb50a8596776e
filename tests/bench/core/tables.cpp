// Scripts that use a large table, in a real zone on a real store, beside the store's statements alone.
#include <fmt/core.h>
#include <unistd.h>

#include "bench/meter.hpp"
#include "bench/workloads.hpp"
#include "sim/core/scripting/packed_value.hpp"
#include "store/postgres/postgres_store.hpp"
#include "store/rows/chores.hpp"
#include "store/rows/transaction.hpp"
#include "store/sql/copy.hpp"
#include "store/sql/sql_store.hpp"
#include "store/sql/tables.hpp"
#include "store/sqlite/database.hpp"
#include "store/sqlite/schema.hpp"
#include "support/game_folder.hpp"
#include "support/postgres.hpp"
#include "tools/sandbox/sandbox.hpp"

namespace passerby::bench {
namespace {

using store::sql::Blob;
using store::sql::Database;

constexpr int table_users = 100;
constexpr std::int64_t most_points = 1'000'000;

records::Index best_scores() {
  records::Index index;
  index.set_table("scores");
  index.add_fields("-points");
  return index;
}

records::Row score_row(std::int64_t key, Random& random) {
  records::Row row;
  row.mutable_key()->set_integer(key);
  *row.mutable_fields() = sim::pack(script::Literal::Fields{{"name", fmt::format("player{}", key)},
                                                            {"points", random.between(0, most_points)}})
                              .record();
  return row;
}

void fill_scores(Database& database, std::int64_t rows) {
  Random random(Seed{1});
  database.write([&] {
    store::rows::Tables tables(database);
    for (std::int64_t key = 1; key <= rows; ++key) {
      const records::Row row = score_row(key, random);
      tables.replace("scores", nullptr, &row);
    }
  });
}

/// As the realm has it done.
void build_best_scores(Database& database) {
  records::Chores chores;
  *chores.add_indexes() = best_scores();
  while (database.read([&] { return store::rows::has_chores(database, chores); }))
    database.write([&] { store::rows::do_some_chores(database, chores); });
}

/// The store's own statements, with nothing around them but what makes their parameters.
class BareStatements {
 public:
  BareStatements(Database& database, std::int64_t rows) : database_(database), rows_(rows) {}

  void get() { load(any_key()); }

  void put() {
    const records::Row after = score_row(random_.between(1, rows_), random_);
    const std::string key = store::rows::encode_key(after.key());
    const std::string old_entry = entry_of(load(key));
    const std::string new_entry = *store::rows::encode_entry(index_, after);
    database_.run(
        "INSERT INTO table_rows VALUES ('scores', ?1, 0, ?2) ON CONFLICT (name, key) DO UPDATE SET expiry = "
        "0, contents = ?2",
        Blob{key}, Blob{after.SerializeAsString()});
    database_.run("DELETE FROM ordering_entries WHERE ordering = 1 AND entry = ?", Blob{old_entry});
    database_.run("INSERT INTO ordering_entries VALUES (1, ?, ?, 0)", Blob{new_entry}, Blob{key});
    for (const auto& [entry, change] : {std::pair{&old_entry, -1}, {&new_entry, 1}})
      database_.run(
          "UPDATE ordering_blocks SET size = size + ?2 WHERE ordering = 1 AND start = "
          "(SELECT start FROM ordering_blocks WHERE ordering = 1 AND start <= ?1 ORDER BY start DESC LIMIT "
          "1)",
          Blob{*entry}, change);
  }

  void top() {
    std::size_t bytes = 0;
    for (const auto row =
             database_.query("SELECT entry, (SELECT contents FROM table_rows WHERE name = 'scores' AND key = "
                             "e.key) FROM ordering_entries e "
                             "WHERE ordering = 1 AND (expiry = 0 OR expiry > 1) ORDER BY entry LIMIT 10");
         row->step();)
      bytes += row->bytes(0).size() + row->bytes(1).size();
    if (bytes == 0) throw std::runtime_error("the peer found no rows");
  }

  void rank() {
    store::sql::only_integer(database_.query(R"sql(
      SELECT (SELECT CAST(coalesce(sum(size), 0) AS BIGINT) FROM ordering_blocks WHERE ordering = 1 AND start < own.start)
           + (SELECT count(*) FROM ordering_entries WHERE ordering = 1 AND entry >= own.start AND entry < ?1)
      FROM (SELECT start FROM ordering_blocks WHERE ordering = 1 AND start <= ?1 ORDER BY start DESC LIMIT 1) AS own)sql",
                                             Blob{entry_of(load(any_key()))}));
  }

 private:
  std::string any_key() { return store::rows::encode_key(sim::pack(random_.between(1, rows_))); }

  std::string load(const std::string& key) {
    const auto row =
        database_.query("SELECT contents FROM table_rows WHERE name = 'scores' AND key = ?", Blob{key});
    if (!row->step()) throw std::runtime_error("the peer found no row");
    return row->bytes(0);
  }

  [[nodiscard]] std::string entry_of(const std::string& contents) const {
    records::Row row;
    row.ParseFromString(contents);
    return store::rows::encode_entry(index_, row).value();
  }

  Database& database_;
  std::int64_t rows_;
  records::Index index_ = best_scores();
  Random random_{Seed{2}};
};

struct TableUse {
  const char* name;
  /// It jumps to `wrong` if the result is.
  const char* script;
  void (BareStatements::*statements)();
};

constexpr std::array table_uses{
    TableUse{"get", R"(get_row found, "scores", key; ifnotequal found.key, key, wrong)",
             &BareStatements::get},
    TableUse{
        "put",
        R"(random found, 0, 1000000; put_row "scores", key, {name: "player{key}", points: found}; confirm)",
        &BareStatements::put},
    TableUse{
        "top",
        R"(list_rows found, "scores.best", {limit: 10}; length found, found; ifnotequal found, 10, wrong)",
        &BareStatements::top},
    TableUse{"rank", R"(rank_row found, "scores.best", key; ifgreater found, ROWS, wrong)",
             &BareStatements::rank}};

/// One kind of database, and the CPU time of this process together with its server's.
struct TableStore {
  const char* name;
  std::function<std::unique_ptr<Database>()> open;
  bool has_a_server = false;

  [[nodiscard]] std::function<Seconds()> meter_for(Database& database) const {
    const auto server = has_a_server ? database.read([&] {
      return store::sql::only_integer(database.query("SELECT pg_backend_pid()"));
    })
                                     : 0;
    return [server] {
      return cpu_time(getpid()) + (server == 0 ? Seconds() : cpu_time(static_cast<pid_t>(server)));
    };
  }
};

struct ScriptCost {
  Seconds time;
  std::int64_t ticks = 0;
};

ScriptCost cost_in_scripts(const TableStore& kind, const TableUse& use, std::int64_t rows,
                           std::int64_t rounds) {
  const test::GameFolder folder;
  folder.script(
      "user",
      fmt::format(
          R"(.table scores; .index scores.best, "-points"; .const ROWS, {}; .var key; .var found; .var n
      again: random key, 1, ROWS; {}; add n, 1; ifless n, {}, again; print "done"; return
      wrong: print "wrong")",
          rows, use.script, rounds));
  folder.map("field", test::open_ground(2, 2),
             std::vector<test::MapObject>(table_users, {"npc", "User", {0, 0}, {{"script", "user"}}}));
  std::unique_ptr<Database> database = kind.open();
  const auto time = kind.meter_for(*database);
  tools::Sandbox sandbox(folder.load(), Seed{3}, tools::Sandbox::Maps::all,
                         store::sql::store_on(std::move(database)));
  int done = 0;
  sandbox.on_line = [&](const sim::LogLine& line) {
    if (line.text != "done") throw std::runtime_error("a script says: " + line.text);
    ++done;
  };
  ScriptCost cost{-time()};
  for (; done < table_users; ++cost.ticks) sandbox.step();
  cost.time += time();
  return cost;
}

/// As many in each transaction as the scripts have.
Seconds cost_of_statements(const TableStore& kind, const TableUse& use, std::int64_t rows,
                           std::int64_t rounds) {
  const std::unique_ptr<Database> database = kind.open();
  const auto time = kind.meter_for(*database);
  BareStatements bare(*database, rows);
  const auto batch = [&] {
    for (int user = 0; user < table_users; ++user) (bare.*use.statements)();
  };
  const Seconds start = time();
  for (std::int64_t round = 0; round < rounds; ++round)
    use.statements == &BareStatements::put ? database->write(batch) : database->read(batch);
  return time() - start;
}

}  // namespace

Figures measure_tables(const Trial& trial) {
  const auto rows = static_cast<std::int64_t>(trial.size);
  const std::int64_t rounds = 10 * trial.duration.count();
  const test::TempDir folder;
  const test::Postgres server;
  const std::array kinds{
      TableStore{"sqlite",
                 [&] {
                   auto database = std::make_unique<store::sqlite::Database>(folder.path("world.db"));
                   store::sqlite::migrate(*database);
                   return database;
                 }},
      TableStore{"postgres",
                 [&] { return store::connect_to_postgres({server.url()}, store::Access::read_write); },
                 true}};
  fill_scores(*kinds[0].open(), rows);
  store::sql::copy_world(*kinds[0].open(), *kinds[1].open());

  Figures figures{{"rows", rows}};
  double worst = 0;
  for (const TableStore& kind : kinds) {
    build_best_scores(*kind.open());
    if (kind.has_a_server) server.psql("VACUUM ANALYZE");
    for (const TableUse& use : table_uses) {
      const ScriptCost ours = cost_in_scripts(kind, use, rows, rounds);
      const Seconds bare = cost_of_statements(kind, use, rows, rounds);
      const std::string name = fmt::format("{}_{}", kind.name, use.name);
      figures[name + "_us"] = rounded(nanoseconds_each(ours.time, rounds * table_users) / 1000);
      figures[name + "_bare_us"] = rounded(nanoseconds_each(bare, rounds * table_users) / 1000);
      figures[name + "_ticks"] = rounded(static_cast<double>(ours.ticks) / static_cast<double>(rounds));
      worst = std::max(worst, ours.time / bare);
    }
  }
  figures["ratio"] = rounded(worst);
  return figures;
}

}  // namespace passerby::bench
