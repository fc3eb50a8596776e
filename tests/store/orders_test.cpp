// The real realm on the real store, with the test in the place of the bus.
#include <gmock/gmock.h>

#include "base/refusal.hpp"
#include "sim/realm.hpp"
#include "store/either_store.hpp"
#include "store/ledger/audit.hpp"
#include "support/market.hpp"
#include "support/stored_characters.hpp"

namespace passerby::store {
namespace {

class StoredOrders : public EitherStore {
 protected:
  StoredOrders() {
    test::write_market(game);
    content = game.load().content;
    restart_realm();
  }

  void restart_realm() { realm.emplace(content, store->claim(records::address::realm)); }

  std::vector<records::Envelope> post_gift(const std::string& key, const std::string& item,
                                           std::int64_t count) {
    records::Order order;
    order.set_id(++last_order);
    order.set_character(raw(ann));
    order.mutable_give()->set_item(item);
    order.mutable_give()->set_count(count);
    return store->post_order(order, {key, "a gift"});
  }

  /// Gives the realm's commit, which is not stored yet.
  std::optional<records::Commit> step(const std::vector<records::Envelope>& envelopes) {
    sim::RealmInput input;
    input.mutable_envelopes()->Add(envelopes.begin(), envelopes.end());
    input.set_stored_commit(std::exchange(stored_commit, 0));
    sim::RealmOutput output;
    realm->step(input, output);
    return output.commit;
  }

  void deliver(const std::vector<records::Envelope>& envelopes) {
    const std::optional<records::Commit> commit = step(envelopes);
    if (commit && store->commit(*commit) == CommitResult::stored) stored_commit = commit->number();
  }

  std::int64_t gold() { return audit(store->books()).totals["gold"]; }

  test::GameFolder game;
  sim::ContentRef content;
  std::unique_ptr<Store> store = open();
  CharacterId ann = test::ensure_character(*store, "Ann").character;
  std::optional<sim::Realm> realm;
  std::uint64_t last_order = 0;
  std::uint64_t stored_commit = 0;
};

ON_EITHER_STORE(StoredOrders);

TEST_P(StoredOrders, OneIsCarriedOutOnceThoughItIsRepeatedAndTheRealmCrashesBeforeAndAfterItsCommit) {
  const std::vector<records::Envelope> first = post_gift("one", "gold", 1);
  EXPECT_THROW(post_gift("one", "gold", 1), KeyTaken);
  const records::Commit lost = step(first).value();
  restart_realm();
  EXPECT_EQ(store->commit(lost), CommitResult::fenced);
  EXPECT_FALSE(store->recall("one").value().is_done);

  deliver(store->undelivered_orders());
  restart_realm();
  stored_commit = 0;
  deliver(first);
  EXPECT_EQ(gold(), 1);
  EXPECT_THAT(store->recall("one").value().answer, testing::HasSubstr("in their mail"));
  EXPECT_THAT(store->undelivered_orders(), testing::IsEmpty());
  EXPECT_THROW(post_gift("one", "gold", 1), KeyTaken);

  // The bus drops the second, and the third takes it along.
  post_gift("two", "gold", 10);
  deliver(post_gift("three", "gold", 100));
  EXPECT_EQ(gold(), 111);
}

TEST_P(StoredOrders, OneThatIsRefusedLeavesItsKeyFree) {
  deliver(post_gift("one", "sword", 1000));
  EXPECT_EQ(store->recall("one").has_value(), false);
  deliver(post_gift("one", "gold", 5));
  EXPECT_EQ(gold(), 5);
}

TEST_P(StoredOrders, AKeyIsKeptForThirtyDaysAndThenClearedAway) {
  const auto age_by = [&](const std::string& seconds) {
    const std::string statement = "UPDATE commands SET unix_time = unix_time - " + seconds;
    tamper(statement, statement);
  };
  for (const char* key : {"one", "two"}) store->remember({key, "a request", "{}"});
  age_by("29 * 86400");
  EXPECT_TRUE(store->recall("one").has_value());
  age_by("2 * 86400");
  EXPECT_FALSE(store->recall("one").has_value());
  store->remember({"one", "another request", "{}"});
  // It would be back now, if it were still in the table.
  age_by("-31 * 86400");
  EXPECT_FALSE(store->recall("two").has_value());
}

TEST_P(StoredOrders, ABanAndItsKeyAreStoredTogetherOrNotAtAll) {
  const Command command{"one", "a ban", "{}"};
  store->remember(command);
  const auto ban = [](Clearance& clearance) { clearance.banned_until = Clearance::for_ever; };
  EXPECT_THROW(store->amend_clearance(AccountId{1}, ban, &command), KeyTaken);
  EXPECT_EQ(store->clearance(AccountId{1}), Clearance());
}

}  // namespace
}  // namespace passerby::store
