// Each file in samples/ was stored by the server that wrote that format, after a player played the sample
// game. They are never remade: every later version must open them whole. A new format adds a new file.
#include <gmock/gmock.h>

#include "base/names.hpp"
#include "sim/core/scripting/packed_value.hpp"
#include "store/accounts/accounts.hpp"
#include "store/accounts/passwords.hpp"
#include "store/accounts/sessions.hpp"
#include "store/either_store.hpp"
#include "store/ledger/audit.hpp"
#include "store/postgres/leases.hpp"
#include "support/paths.hpp"

namespace passerby::store {
namespace {

using testing::ElementsAre;
using testing::Pair;

void expect_a_guild_and_a_letter(Store& store, const records::Character& zoe) {
  records::Query query;
  query.set_character(zoe.id());
  EXPECT_EQ(store.answer(query).guild().name(), "Owls");
  std::size_t letters = 0;
  for (std::uint64_t id = 1; id < 10; ++id) letters += store.letters_for(CharacterId{id}).size();
  EXPECT_EQ(letters, 1U);
  for (const records::Entry& entry : store.entries("realm"))
    EXPECT_FALSE(entry.has_guild() || entry.has_letter());
}

class Samples : public EitherStore {
 protected:
  /// Logs in, and checks what every format holds.
  records::Character open_sample(const char* sample) {
    std::filesystem::copy(test::source_dir() / "tests/store/samples" / sample, folder.path("world.db"));
    if (world.is_in_postgres()) move_into_postgres(world);
    store = open();
    Accounts accounts(*store, {});
    const records::Character zoe = store->load(
        accounts.choose_character(accounts.log_in("ZOË", "open sesame", {}).account, "").character);
    EXPECT_EQ(std::tuple(zoe.name(), zoe.hp()), std::tuple("Zoë", 100));
    EXPECT_EQ(std::tuple(zoe.place().zone(), zoe.place().x(), zoe.place().y()),
              std::tuple("town", 4500, 6500));
    EXPECT_THAT(audit(store->books()).problems, testing::IsEmpty());
    return zoe;
  }

  std::unique_ptr<Store> store;
};

ON_EITHER_STORE(Samples);

TEST_P(Samples, Format1IsMigrated) {
  EXPECT_EQ(open_sample("format1.db").bag().stacks_size(), 0);
  EXPECT_EQ(store->claim("zone/town").epoch(), 1U);
}

TEST_P(Samples, Format2OpensWhole) {
  const records::Character zoe = open_sample("format2.db");
  EXPECT_EQ(zoe.bag().stacks(0).count(), 10U);
  EXPECT_EQ(zoe.shared().bank().stacks(0).count(), 20U);
  const records::Stack& sword = zoe.equipment().stacks(0);
  EXPECT_EQ(std::tuple(sword.item(), sword.worn(), sword.state(0).name(), sword.state(0).value()),
            std::tuple("sword", "weapon", "refine", 1));
  EXPECT_EQ(std::tuple(zoe.variables(0).name(), zoe.variables(0).value().integer()),
            std::tuple("welcomed", 1));
  EXPECT_EQ(store->account(AccountId{zoe.account()}).characters.at(1).name.shown, "Mule");
  EXPECT_EQ(store->history({.item_id = sword.id()}).at(0).cause(), "shop forge");
  EXPECT_THAT(audit(store->books()).totals, ElementsAre(Pair("gold", 35), Pair("sword", 1)));

  const records::Recovery town = store->claim("zone/town");
  EXPECT_GT(records::first_id_of(town.epoch()), sword.id());
  EXPECT_EQ(std::tuple(town.world(0).name(), town.world(0).value().integer()), std::tuple("visitors", 1));
  ASSERT_EQ(town.entries_size(), 2);
  EXPECT_EQ(town.entries(0).cursor().peer(), "realm");
  EXPECT_EQ(town.entries(1).pile().stack().count(), 5U);
  EXPECT_GT(town.entries(1).pile().expiry(), town.tick());
  const records::Recovery realm = store->claim("realm");
  EXPECT_EQ(std::ranges::count_if(realm.entries(), &records::Entry::has_seat), 1);
}

TEST_P(Samples, Format3OpensWhole) {
  const records::Character zoe = open_sample("format3.db");
  const std::map<AccountId, Clearance> clearances = store->clearances();
  EXPECT_EQ(clearances.at(AccountId{zoe.account()}).role, Role::gm);
  const Clearance& troll = clearances.at(store->find_by_name("troll").value());
  EXPECT_EQ(std::tuple(troll.banned_until, troll.ban_reason, troll.muted_until),
            std::tuple(Clearance::for_ever, "spam", Clearance::for_ever));

  expect_a_guild_and_a_letter(*store, zoe);
  EXPECT_THAT(audit(store->books()).totals, ElementsAre(Pair("gold", 3)));
}

/// What the players and the operator did for the samples from PostgreSQL's format 1 on.
void expect_the_owls(Store& store) {
  Accounts accounts(store, {});
  const AccountId account = accounts.log_in("ZOË", "open sesame", {}).account;
  EXPECT_THAT(accounts.character_names(account), ElementsAre("Zoë", "Mule"));
  const records::Character zoe = store.load(accounts.choose_character(account, "").character);
  EXPECT_EQ(std::tuple(zoe.place().zone(), zoe.place().x(), zoe.place().y()), std::tuple("town", 3500, 4500));
  EXPECT_EQ(zoe.bag().stacks(0).count(), 25U);
  const records::Stack& sword = zoe.equipment().stacks(0);
  EXPECT_EQ(store.history({.item_id = sword.id()}).at(0).cause(), "operator");
  EXPECT_EQ(store.history({.holders = {records::holder::character(zoe.id())}}).size(), 3U);
  const Audit books = audit(store.books());
  EXPECT_THAT(books.problems, testing::IsEmpty());
  EXPECT_THAT(books.totals, testing::IsSupersetOf({Pair("apple", 2), Pair("gold", 30), Pair("sword", 1)}));

  EXPECT_EQ(store.clearance(account).role, Role::gm);
  const Clearance troll = store.clearance(store.find_by_name("troll").value());
  EXPECT_EQ(std::tuple(troll.banned_until, troll.ban_reason, troll.muted_until),
            std::tuple(Clearance::for_ever, "spam", Clearance::for_ever));
  const records::Recovery realm = store.claim("realm");
  EXPECT_GT(records::first_id_of(realm.epoch()), sword.id());
  expect_a_guild_and_a_letter(store, zoe);
  EXPECT_EQ(std::ranges::count_if(store.claim("zone/town").entries(), &records::Entry::has_pile), 1);

  EXPECT_FALSE(store.create_character(account, {"TroII", "troii"}));
  // A character was deleted, and its id is not given out again.
  records::Query earlier;
  for (auto id = raw(store.create_character(account, {"Gone", "gone"}).value()); id > 0; --id)
    earlier.mutable_people()->add_elements()->set_integer(static_cast<std::int64_t>(id));
  EXPECT_TRUE(std::ranges::any_of(store.answer(earlier).people().people(),
                                  [](const auto& person) { return person.id() == 0; }));
}

/// This one is a backup, with its checksum.
TEST_P(Samples, Format4IsRestoredWhole) {
  restore(test::source_dir() / "tests/store/samples/format4.db", world);
  store = open();
  expect_the_owls(*store);
  EXPECT_EQ(store->recall("order-1").value().answer, "it is in their bag");
}

/// On the day of the sample, Zoë logged in, and the operator made a token for a web shop.
void expect_credentials(Store& store, const std::string& session, const std::string& api_token) {
  using namespace std::chrono;
  const Sessions sessions(store, {days(14), days(90)});
  EXPECT_EQ(sessions.resume(session, sys_days(2026y / 12 / 31)).session.account,
            store.find_by_name(name_key("Zoë")));
  const ApiToken shop = store.api_tokens().at(0);
  EXPECT_EQ(std::tuple(shop.name, shop.digest), std::tuple("shop", digest_of_secret(api_token)));
  EXPECT_THAT(shop.scope, ElementsAre("give"));
}

TEST_P(Samples, Format5IsRestoredWhole) {
  restore(test::source_dir() / "tests/store/samples/format5.db", world);
  store = open();
  expect_the_owls(*store);
  expect_credentials(*store, "d70c718a1141aed5ea2e199b19d89d06a132692263ee060deadc1a0e4b7c1ba1",
                     "8a681743f7b5e1676c77e69434aa8c343037164280493f047ebf4be6c2d47563");
}

/// Older formats sent a letter in an envelope, which stayed in the outbox for a while after it was read.
TEST_P(Samples, ALetterOnItsWayInAnOlderFormatArrivesOnce) {
  std::filesystem::copy(test::source_dir() / "tests/store/samples/format3.db", folder.path("world.db"));
  {
    sqlite::Database old(folder.path("world.db"));
    for (const auto& [sequence, subject] : {std::pair(1, "read"), std::pair(1000, "unread")}) {
      records::Envelope envelope;
      envelope.set_from("zone/town");
      envelope.set_to("realm");
      envelope.set_sequence(sequence);
      envelope.mutable_letter()->set_to_name("Zoë");
      envelope.mutable_letter()->set_subject(subject);
      old.run(
          "REPLACE INTO outbox (owner, recipient, sequence, envelope) VALUES ('zone/town', 'realm', ?, ?)",
          sequence, sql::Blob{envelope.SerializeAsString()});
    }
  }
  if (world.is_in_postgres()) move_into_postgres(world);
  store = open();
  EXPECT_THAT(store->letters_for(store->find_character(name_key("Zoë")).value().character),
              ElementsAre(testing::Property(&records::Letter::subject, "unread")));
}

/// A script put pelts into two lots, left a webhook, saved a record and started a timer.
void expect_the_trader(Store& store) {
  const records::Character trader = store.load(store.find_character("trader").value().character);
  EXPECT_EQ(audit(store.books()).totals["pelt"], 5);
  EXPECT_EQ(trader.timers(0).arguments(0).text(), "bell");
  const auto notes = std::ranges::find(trader.variables(), "notes", &records::Variable::name);
  ASSERT_NE(notes, trader.variables().end());
  EXPECT_EQ(sim::to_literal(notes->value()).spelling(), R"({seen: [1, {deep: "yes"}]})");

  records::Query query;
  query.mutable_rows()->set_kind(records::RowQuery::KIND_LIST);
  query.mutable_rows()->set_table("lots");
  query.mutable_rows()->set_limit(10);
  const records::Answer::Rows lots = store.answer(query).rows();
  ASSERT_EQ(lots.rows_size(), 2);
  EXPECT_EQ(std::tuple(lots.rows(1).key().integer(), lots.rows(1).expiry_ms() > 0), std::tuple(2, true));
  EXPECT_EQ(lots.rows(0).items(0).stack().count(), 3U);
  EXPECT_EQ(store.take_webhooks("web_shop", 8, {}).at(0).call.json(), R"({"order":"A-1"})");
}

TEST_P(Samples, Format6IsRestoredWhole) {
  restore(test::source_dir() / "tests/store/samples/format6.db", world);
  store = open();
  expect_the_owls(*store);
  expect_the_trader(*store);
}

/// These are from `pg_dump --no-owner --no-privileges`, of a node that was killed.
class PostgresSamples : public testing::Test {
 protected:
  std::unique_ptr<Store> open_dump(const char* sample) {
    const test::Result loaded =
        test::run_program({"psql", "--no-psqlrc", "--set=ON_ERROR_STOP=1", server.url(), "--file",
                           test::source_dir() / "tests/store/samples" / sample});
    EXPECT_EQ(loaded.status, 0) << loaded.err;
    EXPECT_EQ(audit(open_postgres({server.url()}, Access::read_only)->books()).totals["gold"], 30);
    std::unique_ptr<Store> store = open_postgres({server.url()});
    expect_the_owls(*store);
    EXPECT_EQ(postgres::Leases({server.url()}, NodeId{99}).cluster_state().leases["zone/town"].placed_on,
              "one");
    return store;
  }

  test::Postgres server;
};

TEST_F(PostgresSamples, Format1IsMigratedAndNamesThatLookAlikeStayApart) {
  const std::unique_ptr<Store> store = open_dump("postgres1.sql");
  Accounts accounts(*store, {});
  for (const char* twin : {"Ann", "\u0410nn"}) {
    const Identity identity =
        accounts.choose_character(accounts.log_in(twin, "open sesame", {}).account, twin);
    EXPECT_EQ(identity.name, twin);
    EXPECT_EQ(store->find_character(name_key(twin)).value().character, identity.character);
  }
  EXPECT_FALSE(store->create_account({{"\u0391nn", name_key("\u0391nn")}}));
}

TEST_F(PostgresSamples, Format2OpensWhole) {
  EXPECT_EQ(open_dump("postgres2.sql")->recall("order-1").value().answer, "it is in their bag");
}

TEST_F(PostgresSamples, Format3OpensWhole) {
  expect_credentials(*open_dump("postgres3.sql"),
                     "ae26c306e22fbc12d9fede19516b0047cf36fa9b59d9c15052c7dafaf38598de",
                     "f700a3cde1a5915d7476731c0c3d5f954ad40048bbb5d20bb5c42b6d0c007cfd");
}

TEST_F(PostgresSamples, Format4OpensWhole) {
  expect_the_trader(*open_dump("postgres4.sql"));
}

}  // namespace
}  // namespace passerby::store
