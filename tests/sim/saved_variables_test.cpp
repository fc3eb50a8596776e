#include "sim/smithy.hpp"

namespace passerby::test {
namespace {

using testing::ElementsAre;
using SavedVariables = Smithy;

TEST_F(SavedVariables, EachScopeIsSharedAsItSaysAndOutlastsACrash) {
  open(R"(.var player.n, 10; .var account.n, 20; .var zone.n, 30; .var world.n, 40; .var player.last, "nobody"
          print "{player.n} {account.n} {zone.n} {world.n} {player.last}"
          add player.n, 1; add account.n, 1; add zone.n, 1; add world.n, 1; set player.last, name)");
  const auto visit = [&](LocalPlayer& player) {
    talk_through(player);
    world->step(5);
    world->crash();
  };
  visit(enter("Ann"));
  visit(enter("Bob"));
  world->store().create_character(AccountId{world->stored("Ann").account()}, {"Mule", "mule"});
  visit(enter("Mule"));
  LocalPlayer& ann = enter("Ann");
  ann.send(command::move(0, 1));
  ann.next(Message::kWelcome);
  visit(ann);
  EXPECT_THAT(world->log, ElementsAre("10 20 30 40 nobody", "10 20 31 41 nobody", "10 21 32 42 nobody",
                                      "11 22 30 43 Bran"));
}

TEST_F(SavedVariables, TheWorldsStayRightWhenZonesUseThemAtOnceInBadWeather) {
  open();
  folder.script("smith", R"(
    .var world.sum; .var world.turns; .var n; .var seen; .var next
    more: add world.sum, 3; sub world.sum, 1
    try:  set seen, world.turns; set next, seen; add next, 1
          compare_and_set world.turns, seen, next
          iffail try
          add n, 1; ifless n, 20, more
          wait 2m; print "{world.sum} {world.turns}")");
  world = std::make_unique<LocalWorld>(folder);
  world->weather = {20, 20, 5, 30};
  world->until("both to finish", [&] { return world->log.size() == 2; });
  EXPECT_THAT(world->log, ElementsAre("80 40", "80 40"));
}

TEST_F(SavedVariables, AWorldChangeThatWasStoredAppliesOnceAfterACrash) {
  open(".var world.n; print world.n; add world.n, 5");
  LocalPlayer& ann = enter("Ann");
  world->weather.percent_dropped = 100;
  talk_through(ann);
  world->step(3);
  world->weather = {.percent_repeated = 100};
  world->crash();
  world->step(2);
  world->crash();
  talk_through(enter("Bob"));
  EXPECT_THAT(world->log, ElementsAre("0", "5"));
}

}  // namespace
}  // namespace passerby::test
