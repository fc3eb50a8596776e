#include "sim/smithy.hpp"

namespace passerby::test {
namespace {

using testing::ElementsAre;
using Items = Smithy;

TEST_F(Items, StacksFillUpBeforeNewOnesBeginAndTheSmallestGoesFirst) {
  open(R"(give "apple", 7; count_item n, "apple"; room_for m, "apple"; print "{n} {m}")");
  LocalPlayer& ann = enter("Ann", {{"rock", 0}, {"apple", 8}});
  ann.talk_to("Bran");
  EXPECT_EQ(ann.next_inventory(), "rock 1, apple 10, apple 5");
  EXPECT_THAT(world->log, ElementsAre("15 5"));
  EXPECT_EQ(after(ann, command::drop("apple", 6)), "rock 1, apple 9");
}

TEST_F(Items, AnInventoryIsSentOnlyOnceItIsStored) {
  open();
  LocalPlayer& ann = enter("Ann", {{"gold", 9}});
  world->store_is_stalled = true;
  ann.send(command::drop("gold", 4));
  ann.see("gold");
  world->step(40);
  EXPECT_FALSE(ann.has_unread(Message::kInventory));
  world->store_is_stalled = false;
  EXPECT_EQ(ann.next_inventory(), "gold 5");
  EXPECT_EQ(world->stored("Ann").bag().stacks(0).count(), 5U);
}

TEST_F(Items, WhenTheStoreIsFarBehindItemsStopAndWalkingAndChatGoOn) {
  open(R"(take "gold", 1; iffail poor; return; poor: print "poor")");
  LocalPlayer& ann = enter("Ann", {{"gold", 9}});
  world->store_is_stalled = true;
  ann.send(command::drop("gold", 4));
  world->step(201);
  EXPECT_EQ(refusal_of(ann, command::drop("gold", 1)), "unavailable");
  talk_through(ann);
  EXPECT_THAT(world->log, ElementsAre(testing::HasSubstr("saving is behind")));
  ann.send(command::move(1, 0));
  ann.send(command::chat("hello"));
  ann.see_standing("Ann", {1, 0});
  EXPECT_EQ(ann.next_chat(), "hello");
  world->store_is_stalled = false;
  EXPECT_EQ(ann.next_inventory(), "gold 5");
}

TEST_F(Items, ImpossibleCommandsHaveStableCodesAndChangeNothing) {
  open();
  LocalPlayer& ann = enter("Ann", {{"gold", 5}, {"rock", 0}, {"rock", 0}});
  LocalPlayer& bob = enter("Bob", {{"apple", 1}});
  bob.send(command::drop("apple", 1));
  const std::uint32_t pile = ann.see("Apple").id();
  const std::vector<std::pair<wire::ClientMessage, std::string>> cases{
      {command::drop("gold", 0), "bad_count"},  {command::drop("gold", 6), "not_enough"},
      {command::drop("pear", 1), "not_enough"}, {command::pickup(pile), "no_room"},
      {command::pickup(999), "unknown_target"}, {command::use("rock"), "not_usable"},
      {command::use("pear"), "unknown_item"},   {command::use("apple"), "not_enough"},
      {command::equip("rock"), "not_wearable"}, {command::unequip("weapon"), "not_worn"},
      {command::buy("sword", 1), "no_shop"},    {command::deposit("gold", 1), "no_bank"},
      {command::lock(1), "no_trade"},
  };
  for (const auto& [message, code] : cases) EXPECT_EQ(refusal_of(ann, message), code);
  ann.send(command::move(3, 0));
  ann.see_standing("Ann", {3, 0});
  EXPECT_EQ(refusal_of(ann, command::pickup(pile)), "too_far");
}

TEST_F(Items, OfTwoWhoReachForAPileOneGetsIt) {
  open();
  LocalPlayer& ann = enter("Ann", {{"gold", 5}});
  LocalPlayer& bob = enter("Bob");
  EXPECT_EQ(after(ann, command::drop("gold", 5)), "");
  const std::uint32_t pile = bob.see("gold").id();
  bob.send(command::pickup(pile));
  EXPECT_EQ(refusal_of(ann, command::pickup(pile)), "unknown_target");
  EXPECT_EQ(bob.next_inventory(), "gold 5");
}

TEST_F(Items, ADropIsRefusedWholeIfTheGroundCannotTakeItAll) {
  open("return", R"(, "max_items": 1)");
  LocalPlayer& ann = enter("Ann", {{"rock", 0}, {"rock", 0}});
  EXPECT_EQ(refusal_of(ann, command::drop("rock", 2)), "no_room");
  EXPECT_EQ(world->zone("town").census().items, 0U);
}

TEST_F(Items, OnePlayerCannotLitterWithoutEnd) {
  open("return", R"(, "max_piles": 1)");
  LocalPlayer& ann = enter("Ann", {{"gold", 5}});
  after(ann, command::drop("gold", 1));
  EXPECT_EQ(refusal_of(ann, command::drop("gold", 1)), "no_room");
  after(ann, command::pickup(ann.see("gold").id()));
  EXPECT_EQ(after(ann, command::drop("gold", 2)), "gold 3");
}

TEST_F(Items, ARunThatChurnsItemsMeetsItsBudgetAndLeavesNoTrace) {
  open(R"(add n, 1; give "rock", 3; take "rock", 3; ifless n, 5000, greet)");
  talk_through(enter("Ann"));
  world->step(3);
  EXPECT_THAT(world->log, ElementsAre(testing::HasSubstr("without waiting")));
  EXPECT_THAT(world->store().history({.item = "rock"}), testing::IsEmpty());
}

TEST_F(Items, ADropSurvivesRestartsUntilItsLifetimeEnds) {
  open();
  after(enter("Ann", {{"gold", 5}}), command::drop("gold", 2));
  for (int restart = 0; restart < 2; ++restart) {
    world->step(50 * 20);
    world->crash();
    EXPECT_EQ(world->object("gold").position, squares::centre_of({0, 0}));
  }
  world->step(31 * 20);
  world->crash();
  EXPECT_EQ(world->zone("town").census().items, 0U);
  EXPECT_EQ(world->store().history({.item = "gold"}).back().cause(), "expiry");
}

TEST_F(Items, LootIsKeptForItsOwnerForAWhile) {
  open(
      R"(spawn_item ref, "sword", 1; reserve ref, player, 1s; spawn_item ref, "gold", 3; reserve ref, player, 1s)");
  LocalPlayer& ann = enter("Ann");
  LocalPlayer& bob = enter("Bob");
  talk_through(ann);
  EXPECT_EQ(refusal_of(bob, command::pickup(bob.see("gold").id())), "not_yours");
  EXPECT_EQ(after(ann, command::pickup(ann.see("sword").id())), "sword 1");
  world->step(20);
  EXPECT_EQ(after(bob, command::pickup(bob.see("gold").id())), "gold 3");
  EXPECT_EQ(world->store().history({.item = "gold"}).back().cause(), "loot smith.npc:2");
}

TEST_F(Items, AUseScriptThatAbortsGivesTheItemBack) {
  open();
  LocalPlayer& ann = enter("Ann", {{"apple", 5}});
  for (int bite = 0; bite < 3; ++bite) ann.send(command::use("apple"));
  EXPECT_EQ(ann.next_inventory(), "apple 3");
  EXPECT_EQ(world->stored("Ann").hp(), 120);
}

TEST_F(Items, StateStaysWithItsItemWhereverThatGoes) {
  open(
      R"(item_in m, "weapon"; get_state n, "weapon", "refine"; add n, 3; set_state "weapon", "refine", n; find_slot n, m; take m, 1, n)");
  LocalPlayer& ann = enter("Ann", {{"sword", 0}, {"sword", 0}, {"sword", 0}});
  EXPECT_EQ(after(ann, command::equip("sword")), "sword 1, sword 1, weapon=sword 1");
  ann.talk_to("Bran");
  EXPECT_EQ(ann.next_inventory(), "sword 1, weapon=sword{refine 3} 1");
  EXPECT_EQ(after(ann, command::equip("sword")), "sword{refine 3} 1, weapon=sword 1");
  after(ann, command::drop("sword", 1));
  world->crash();
  LocalPlayer& bob = enter("Bob");
  EXPECT_EQ(after(bob, command::pickup(bob.see("sword").id())), "sword{refine 3} 1");
  EXPECT_EQ(world->store().history({.item_id = world->stored("Bob").bag().stacks(0).id()}).size(), 3U);
}

TEST_F(Items, AFullBagCanSwapWhatIsWornButNotTakeItOff) {
  open(R"(give "rock", 1)");
  LocalPlayer& ann = enter("Ann", {{"sword", 0}, {"sword", 0}, {"rock", 0}});
  after(ann, command::equip("sword"));
  ann.talk_to("Bran");
  ann.next_inventory();
  EXPECT_EQ(after(ann, command::equip("sword")), "sword 1, rock 1, rock 1, weapon=sword 1");
  EXPECT_EQ(refusal_of(ann, command::unequip("weapon")), "no_room");
}

TEST_F(Items, TakeAndGiveAreAllOrNothing) {
  for (const char* ending :
       {R"(give "sword", 1)", "div n, 0", "abort", R"(give "gold", -1)", R"(take "gold", 0)",
        R"(give "gold", 9223372036854775807)", R"(take "gold", 4294967296)"}) {
    open(std::string(R"(.var player.swords; take "gold", 40; add player.swords, 1; )") + ending);
    LocalPlayer& ann = enter("Ann", {{"gold", 50}, {"rock", 0}, {"rock", 0}});
    talk_through(ann);
    EXPECT_EQ(after(ann, command::drop("rock", 2)), "gold 50") << ending;
    EXPECT_TRUE(world->stored("Ann").variables().empty());
  }
}

TEST_F(Items, GoodsSentAwayMidDialogueOrADisconnectLeaveNoHalfDeal) {
  open(R"(say "Deal?"; take "gold", 40; iffail poor; give "sword", 1; return; poor: print "poor")");
  LocalPlayer& ann = enter("Ann", {{"gold", 80}});
  ann.talk_to("Bran");
  ann.send(command::answer(ann.next_page().prompt()));
  ann.disconnect();
  LocalPlayer& back = world->join("Ann");
  EXPECT_EQ(back.next_inventory(), "gold 40, sword 1");
  EXPECT_EQ(world->store().history({.item = "sword"}).back().cause(), "script smith.npc:2");

  back.talk_to("Bran");
  const std::uint32_t prompt = back.next_page().prompt();
  back.send(command::drop("gold", 1));
  EXPECT_EQ(after(back, command::answer(prompt)), "gold 39, sword 1");
  EXPECT_THAT(world->log, ElementsAre("poor"));
}

TEST_F(Items, AShopBuysAndSellsWhileThePlayerIsNear) {
  open(R"(open_shop "forge")");
  LocalPlayer& ann = enter("Ann", {{"gold", 120}});
  talk_through(ann);
  EXPECT_EQ(ann.next(Message::kShop).shop().sells(1).price(), 40U);
  EXPECT_EQ(refusal_of(ann, command::buy("sword", 4)), "not_enough");
  EXPECT_EQ(refusal_of(ann, command::buy("sword", 0)), "bad_count");
  EXPECT_EQ(refusal_of(ann, command::buy("rock", 1)), "not_traded");
  EXPECT_EQ(after(ann, command::buy("sword", 3)), "sword 1, sword 1, sword 1");
  EXPECT_EQ(after(ann, command::sell("sword", 2)), "sword 1, gold 30");
  ann.send(command::move(4, 0));
  ann.see_standing("Ann", {4, 0});
  EXPECT_EQ(refusal_of(ann, command::sell("sword", 1)), "too_far");
}

TEST_F(Items, HugeTotalsAreExactOrRefusedWithTheGoodsKept) {
  open(R"(open_shop "forge")");
  LocalPlayer& ann = enter("Ann", {{"gold", UINT32_MAX}, {"gold", 4}});
  talk_through(ann);
  EXPECT_EQ(refusal_of(ann, command::buy("apple", UINT32_MAX)), "not_enough");
  EXPECT_EQ(after(ann, command::buy("apple", 2)), "gold 1, apple 2");
  EXPECT_EQ(refusal_of(ann, command::sell("apple", UINT32_MAX)), "not_enough");
  EXPECT_EQ(after(ann, command::sell("apple", 2)), "gold 4294967295, gold 4294967295, gold 1");

  LocalPlayer& bob = enter("Bob", {{"apple", 10}});
  talk_through(bob);
  EXPECT_EQ(refusal_of(bob, command::sell("apple", 3)), "no_room");
}

TEST_F(Items, TheBankBelongsToTheAccount) {
  open("open_bank");
  LocalPlayer& ann = enter("Ann", {{"gold", 9}, {"rock", 0}, {"rock", 0}});
  talk_through(ann);
  EXPECT_EQ(ann.next(Message::kBank).bank().items_size(), 0);
  EXPECT_EQ(after(ann, command::deposit("gold", 7)), "gold 2, rock 1, rock 1");
  EXPECT_EQ(refusal_of(ann, command::deposit("rock", 2)), "no_room");

  world->store().create_character(AccountId{world->stored("Ann").account()}, {"Mule", "mule"});
  LocalPlayer& mule = world->join("Mule");
  EXPECT_EQ(ann.next_error(), "replaced");
  EXPECT_EQ(mule.next_inventory(), "");
  talk_through(mule);
  EXPECT_EQ(refusal_of(mule, command::withdraw("gold", 8)), "not_enough");
  EXPECT_EQ(after(mule, command::withdraw("gold", 7)), "gold 7");
}

TEST_F(Items, ThoseThatTheGameNoLongerKnowsAreKept) {
  open();
  grant(world->store(), "Ann", {{"relic", 3}, {"apple", 25}, {"rock", 0}, {"gold", 1}});
  LocalPlayer& ann = world->join("Ann");
  EXPECT_EQ(ann.next_inventory(), "relic 3, apple 25, rock 1, gold 1");
  after(ann, command::drop("relic", 2));
  world->crash();
  LocalPlayer& back = enter("Ann");
  EXPECT_EQ(after(back, command::pickup(back.see("relic").id())), "relic 3, apple 25, rock 1, gold 1");
}

TEST_F(Items, GivingAwayAndLoggingInTwiceOnASlowStoreLeavesOneConnectionWithoutTheItem) {
  open();
  LocalPlayer& first = enter("Ann", {{"sword", 0}});
  LocalPlayer& bob = enter("Bob");
  world->store_is_stalled = true;
  first.send(command::drop("sword", 1));
  bob.send(command::pickup(bob.see("sword").id()));
  LocalPlayer& second = world->connect("Ann");
  LocalPlayer& third = world->connect("Ann");
  world->step(5 * 20);
  world->store_is_stalled = false;
  EXPECT_EQ(third.next_inventory(), "");
  EXPECT_EQ(bob.next_inventory(), "sword 1");
  EXPECT_FALSE(first.is_connected() || second.is_connected() || second.has_unread(Message::kWelcome));
}

TEST_F(Items, AMapThatIsRemovedAndComesBackCannotReviveAnOldBag) {
  open();
  LocalPlayer& ann = enter("Ann", {{"gold", 9}});
  ann.send(command::move(0, 1));
  world->until("Ann to be between zones", [&] { return world->stored("Ann").place().zone() == "wilds"; });
  // The order to admit her is stored, and never arrives.
  world->weather.percent_dropped = 100;
  world->step(3);
  world->weather = {};
  const GameFolder town_only;
  town_only.map("town", open_ground(9, 2), {});
  world->crash_into(town_only);
  EXPECT_EQ(after(enter("Ann"), command::drop("gold", 9)), "");
  world->crash_into(folder);
  world->step(40);
  EXPECT_EQ(world->join("Ann").next_inventory(), "");
}

}  // namespace
}  // namespace passerby::test
