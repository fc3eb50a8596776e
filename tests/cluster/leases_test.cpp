#include <gmock/gmock.h>

#include "runtime/cluster/placement.hpp"
#include "store/postgres/postgres_store.hpp"
#include "support/postgres.hpp"

namespace passerby::runtime::cluster {

namespace {

using namespace std::chrono_literals;
using store::postgres::Leases;
using testing::ElementsAre;
using testing::Pair;

records::NodeCard card_of(const std::string& name, const std::vector<std::string>& maps = {}) {
  records::NodeCard card;
  card.set_name(name);
  card.mutable_maps()->Assign(maps.begin(), maps.end());
  return card;
}

TEST(Leases, OneWhoseTimeIsUpCanCommitNothingEvenIfItFrozeInATransaction) {
  const test::Postgres server;
  const store::postgres::Address of_a{.url = server.url(), .session = "a"};
  const auto store = store::open_postgres(of_a);
  Leases a(of_a, NodeId{1});
  Leases b({server.url()}, NodeId{2});
  a.renew(card_of("a"), 1h);
  b.renew(card_of("b"), 1h);
  a.offer({"realm"});
  records::Commit commit;
  commit.set_owner("realm");
  commit.set_epoch(a.take("realm").value().epoch());
  commit.set_number(1);
  EXPECT_EQ(store->commit(commit), store::CommitResult::stored);
  EXPECT_THAT(b.expel_the_silent(), testing::IsEmpty());
  EXPECT_FALSE(b.take("realm"));

  a.renew(card_of("a"), 0s);
  store::postgres::Database frozen(of_a);
  const auto freeze = [&] {
    frozen.query("SELECT 1 FROM owners FOR UPDATE");
    EXPECT_THAT(b.expel_the_silent(), ElementsAre("a"));
  };
  EXPECT_THROW(frozen.write(freeze), store::StoreError);
  commit.set_number(2);
  EXPECT_EQ(store->commit(commit), store::CommitResult::fenced);
  EXPECT_FALSE(a.take("realm"));
  EXPECT_GT(b.take("realm").value().epoch(), commit.epoch());
}

TEST(Leases, AHandoverGoesToTheNextClaimAloneAndOnlyFromTheHolder) {
  const test::Postgres server;
  const auto store = store::open_postgres({server.url()});
  Leases a({server.url()}, NodeId{1});
  Leases b({server.url()}, NodeId{2});
  a.renew(card_of("a"), 1h);
  b.renew(card_of("b"), 1h);
  a.offer({"zone/town"});
  records::Handover handover;
  handover.mutable_zone()->set_checkpoint("state");

  ASSERT_TRUE(a.take("zone/town"));
  a.release("zone/town", handover);
  const records::Recovery first = b.take("zone/town").value();
  EXPECT_EQ(first.handover().zone().checkpoint(), "state");
  EXPECT_THAT(first.entries(), testing::IsEmpty());
  a.release("zone/town", handover);
  EXPECT_FALSE(b.take("zone/town").value().has_handover());

  // As a release that knows nothing of handovers would claim it.
  b.release("zone/town", handover);
  store::postgres::Database older({server.url()});
  older.write([&] { older.run("UPDATE owners SET epoch = epoch + 1"); });
  EXPECT_FALSE(a.take("zone/town").value().has_handover());
}

TEST(Leases, OnlyOneNodeAtATimeMovesAZoneForEvenness) {
  const test::Postgres server;
  Leases a({server.url()}, NodeId{1});
  Leases b({server.url()}, NodeId{2});
  std::string order;
  a.unless_another_does([&] {
    b.unless_another_does([&] { order += "b meanwhile, "; });
    order += "a, ";
  });
  b.unless_another_does([&] { order += "b"; });
  EXPECT_EQ(order, "a, b");
}

TEST(Placement, SpreadsWhatIsFreeAndMovesOnlyWhatMust) {
  constexpr NodeId a{1};
  constexpr NodeId b{2};
  ClusterState cluster_state{{{a, card_of("a", {"x", "y", "z"})}, {b, card_of("b", {"x", "y"})}},
                             {{"realm", {}}, {"zone/x", {}}, {"zone/y", {}}, {"zone/z", {}}}};
  EXPECT_THAT(plan_leases(cluster_state),
              ElementsAre(Pair("realm", a), Pair("zone/x", b), Pair("zone/y", a), Pair("zone/z", a)));

  for (auto& [owner, lease] : cluster_state.leases) lease.holder = a;
  EXPECT_THAT(surplus_of(cluster_state, a), ElementsAre("zone/x", "zone/y"));
  cluster_state.leases["zone/y"].placed_on = "b";
  EXPECT_THAT(plan_leases(cluster_state),
              ElementsAre(Pair("realm", a), Pair("zone/x", a), Pair("zone/y", b), Pair("zone/z", a)));
  EXPECT_THAT(surplus_of(cluster_state, a), testing::IsEmpty());
  cluster_state.leases["zone/y"].holder = b;
  EXPECT_THAT(surplus_of(cluster_state, a), ElementsAre("zone/x"));
  EXPECT_THAT(surplus_of(cluster_state, b), testing::IsEmpty());

  cluster_state.nodes[a].set_is_draining(true);
  EXPECT_THAT(plan_leases(cluster_state), testing::Each(Pair(testing::_, b)));
  cluster_state.nodes[b].set_is_cut_off(true);
  EXPECT_THAT(plan_leases(cluster_state), testing::IsEmpty());
}

}  // namespace

}  // namespace passerby::runtime::cluster
