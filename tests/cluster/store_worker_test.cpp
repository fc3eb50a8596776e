#include <gtest/gtest.h>
#include <future>

#include "bus/local_bus.hpp"
#include "runtime/store_worker.hpp"
#include "store/sql/sql_store.hpp"
#include "store/sqlite/schema.hpp"
#include "support/process.hpp"
#include "support/stored_characters.hpp"

namespace passerby::runtime {
namespace {

/// A database whose disk can fail, or stand still.
class FickleDatabase : public store::sqlite::Database {
 public:
  FickleDatabase() : store::sqlite::Database(":memory:") { store::sqlite::migrate(*this); }

  store::sql::Query query_with(std::string_view sql, store::sql::Parameters parameters) override {
    hangs.wait(true);
    if (fails) throw store::StoreError("the disk is gone");
    return store::sqlite::Database::query_with(sql, parameters);
  }

  std::atomic<bool> hangs = false;
  std::atomic<bool> fails = false;
};

class FickleStore : public testing::Test {
 public:
  ~FickleStore() override { watcher.join(); }

 protected:
  std::future<bool> load(CharacterId character) {
    const auto promise = std::make_shared<std::promise<bool>>();
    records::Query query;
    query.set_character(raw(character));
    worker.ask({query}, [promise](const auto& answer) { promise->set_value(answer.has_character()); });
    return promise->get_future();
  }

  void await_failing(bool is_failing) const {
    test::await("the worker to notice", [&] { return worker.is_failing() == is_failing; });
  }

  std::unique_ptr<FickleDatabase> made = std::make_unique<FickleDatabase>();
  FickleDatabase& database = *made;
  std::unique_ptr<store::Store> store = store::sql::store_on(std::move(made));
  bus::LocalBus bus;
  Log log{"off", "text"};
  net::ThreadPool watcher{"watcher", 1};
  StoreWorker worker{*store, bus, log, watcher, std::chrono::days(0), {}};
};

TEST_F(FickleStore, AHangIsNoticedEvenWithNothingToSave) {
  database.hangs = true;
  EXPECT_NO_THROW(await_failing(true));
  database.hangs = false;
  database.hangs.notify_all();
  await_failing(false);
}

TEST_F(FickleStore, ALoadWaitsOutAnOutageAndFailsOnlyForItsOwnSake) {
  const CharacterId ann = test::ensure_character(*store, "Ann").character;
  database.fails = true;
  std::future<bool> is_loaded = load(ann);
  await_failing(true);
  database.fails = false;
  EXPECT_TRUE(is_loaded.get());
  EXPECT_FALSE(load(CharacterId{99}).get());
}

}  // namespace
}  // namespace passerby::runtime
