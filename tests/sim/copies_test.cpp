#include "sim/two_towns.hpp"
#include "store/ledger/audit.hpp"

namespace passerby::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// The field splits at two players, so Cy starts in the second copy.
class Copies : public TwoTowns {
 protected:
  void open(const std::string& settings = "") {
    draw({}, {{"copy_players", "2"}, {"max_copies", "3"}});
    gather(settings);
    world->lets_zones_sleep = true;
  }

  static std::uint32_t copy_of(const LocalPlayer* player) {
    return player->zone() == "field" ? 1 : static_cast<std::uint32_t>(player->zone().back() - '0');
  }

  void come_back_from_the_inn(LocalPlayer* player) {
    run_as(*player, R"(teleport self, 2, 2, "field")");
    player->until("the field", [&] { return player->zone() != "inn"; });
  }

  [[nodiscard]] bool is_open(std::uint32_t copy) const {
    return !world->zone(records::address::copy_name("field", copy)).is_vacant();
  }
};

TEST_F(Copies, OpenWithTheCrowdAndCloseWhenItHasGone) {
  open();
  EXPECT_THAT((std::array{copy_of(ann), copy_of(bo), copy_of(cy)}), ElementsAre(1, 1, 2));
  EXPECT_FALSE(is_open(3));
  std::vector<std::uint32_t> later;
  for (const char* name : {"Di", "Ed", "Flo", "Gus", "Hal"}) later.push_back(copy_of(&join(name)));
  EXPECT_THAT(later, ElementsAre(2, 3, 3, 1, 2));

  world->crash();
  EXPECT_EQ(copy_of(&join("Ed")), 1U);
  join("Ann");
  join("Bo").disconnect();
  EXPECT_TRUE(is_open(2));
  world->until("the copy to close", [&] { return !is_open(2); });
  EXPECT_EQ(copy_of(&join("Bo")), 2U);
}

TEST_F(Copies, OneWhomACopyTurnsBackGetsTheMapsOwnZone) {
  open();
  // As on a node that has yet to be given the map.
  const GameFolder without;
  without.map("inn", open_ground(4, 4), {});
  LocalPlayer* di = &join("Di");
  world->reload_zone("#field#3", without);
  ASSERT_EQ(copy_of(di), 2U);
  EXPECT_EQ(copy_of(&join("Ed")), 1U);
  EXPECT_FALSE(is_open(3));
}

TEST_F(Copies, APartyAndAGuildStayTogether) {
  open();
  form_party(cy, "Cy");
  go_to_the_inn(cy);
  come_back_from_the_inn(cy);
  EXPECT_EQ(copy_of(cy), 1U);

  LocalPlayer* di = &join("Di");
  for (const wire::ClientMessage& step :
       {command::change_copy(3), command::guild("create", "Owls"), command::guild("invite", "Bo")})
    ASSERT_EQ(order(di, step), "");
  ASSERT_EQ(order(bo, command::guild("accept", "Di")), "");
  go_to_the_inn(bo);
  come_back_from_the_inn(bo);
  EXPECT_EQ(copy_of(bo), 3U);
}

TEST_F(Copies, APlayerChangesToTheSameSpotUnlessItIsFullOrTheyFight) {
  open(R"(, "max_party": 2)");
  ASSERT_EQ(order(cy, command::move(4, 2)), "");
  world->step(20);
  EXPECT_EQ(order(cy, command::change_copy(1)), "");
  const wire::Welcome welcome = latest(cy, Message::kWelcome).welcome();
  EXPECT_EQ(std::tuple(welcome.zone(), welcome.copy(), welcome.copies(), welcome.x()),
            std::tuple("field", 1U, 3U, 4.5));
  EXPECT_EQ(order(cy, command::change_copy(4)), "unknown_copy");

  EXPECT_EQ(order(&join("Di"), command::change_copy(1)), "");
  LocalPlayer* ed = &join("Ed");
  EXPECT_EQ(order(ed, command::change_copy(1)), "copy_full");
  EXPECT_EQ(copy_of(ed), 2U);
  run_as(*ed, "damage self, 1");
  EXPECT_EQ(order(ed, command::change_copy(3)), "fighting");
}

TEST_F(Copies, HaveZoneVariablesOfTheirOwnAndShareTheWorlds) {
  open();
  handlers = ".var zone.n; .var world.n";
  run_as(*ann, "add zone.n, 5; add world.n, 5");
  world->step(10);
  run_as(*cy, R"(add zone.n, 1; print "{map} {map_copy} {zone.n} {world.n}")");
  run_as(*bo, R"(print "{map} {map_copy} {zone.n} {world.n}")");
  EXPECT_THAT(world->log, ElementsAre("field 2 1 5", "field 1 5 5"));
}

TEST_F(Copies, WhatIsDroppedInOneOutlastsACrashAndKeepsItOpen) {
  open(R"(, "item_lifetime_s": 200)");
  run_as(*cy, R"(give "bone", 3)");
  ASSERT_EQ(order(cy, command::drop("bone", 2)), "");
  world->crash();
  world->step(2400);
  ASSERT_TRUE(is_open(2));
  EXPECT_EQ(world->zone("#field#2").census().items, 1U);
  EXPECT_EQ(store::audit(world->store().books()).totals["bone"], 3);

  world->until("the copy to close", [&] { return !is_open(2); });
  world->step(5);
  store::Audit books = store::audit(world->store().books());
  EXPECT_THAT(books.problems, IsEmpty());
  EXPECT_EQ(books.totals["bone"], 1);
}

TEST_F(Copies, ThePlayersOfOneThatCrashesComeBackToIt) {
  open();
  bo->disconnect();
  world->step(10);
  take_all(*cy, Message::kWelcome);
  world->crash_zone("#field#2");
  EXPECT_EQ(cy->next(Message::kWelcome).welcome().copy(), 2U);
}

}  // namespace
}  // namespace passerby::test
