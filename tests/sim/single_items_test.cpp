#include "sim/two_towns.hpp"

namespace passerby::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class SingleItems : public TwoTowns {
 protected:
  SingleItems() {
    folder.write("config/items.json", R"({
      "bone":  {"stack": 10}, "token": {"stack": 10, "bind": "pickup"},
      "relic": {"bind": "pickup"}, "cloak": {"equip": "back", "bind": "equip"},
      "wand":  {"script": "snack", "state": {"sparks": 2}, "charges": "sparks"},
      "axe":   {"name": "Axe", "equip": "weapon", "stats": {"attack": 2}, "wear": "edge",
                "state": {"edge": 5, "might": 0, "name": "", "maker": ""}, "stats_per": {"might": {"attack": 3}}}})");
    folder.write("config/npcs.json", R"({"rat": {"name": "Rat", "hp": 1, "loot": [
      {"item": "axe", "state": {"might": [1, 1000], "name": ["Keen axe", "Grim axe"]}}]}})");
    folder.script("clerk", ".on talk, serve; serve: open_bank");
    draw({{"npc", "Clerk", {3, 2}, {{"script", "clerk"}}}});
  }

  wire::Inventory inventory(LocalPlayer* player) {
    world->step(4);
    return latest(player, Message::kInventory).inventory();
  }
};

TEST_F(SingleItems, WhatIsBoundReachesNobodyElse) {
  gather();
  run_as(*ann, R"(give "relic", 1; give "token", 3; give "cloak", 2)");
  EXPECT_EQ(order(ann, command::mail("Bo", "", "", {{"cloak", 1}})), "");
  EXPECT_EQ(order(ann, command::equip("cloak")), "");
  EXPECT_EQ(order(ann, command::unequip("back")), "");
  for (const wire::Inventory bag = inventory(ann); const wire::Stack& stack : bag.items())
    EXPECT_TRUE(stack.bound());
  for (const char* item : {"relic", "token", "cloak"}) {
    EXPECT_EQ(order(ann, command::drop(item, 1)), "bound") << item;
    EXPECT_EQ(order(ann, command::mail("Bo", "", "", {{item, 1}})), "bound") << item;
  }
  order(ann, command::trade(ann->see("Bo").id()));
  order(bo, command::trade(bo->see("Ann").id()));
  for (const char* item : {"relic", "token", "cloak"})
    EXPECT_EQ(order(ann, command::offer({{item, 1}})), "bound");
}

TEST_F(SingleItems, ItsOwnerCanBankItOrDestroyItAndAScriptCanFreeIt) {
  gather();
  run_as(*ann, R"(give "relic", 2; give "token", 1)");
  order(ann, command::talk(ann->see("Clerk").id()));
  EXPECT_EQ(order(ann, command::deposit("relic", 1)), "");
  EXPECT_EQ(order(ann, command::withdraw("relic", 1)), "");
  EXPECT_EQ(order(ann, command::deposit("token", 1)), "bound");
  EXPECT_EQ(order(ann, command::destroy("relic", 1)), "");
  run_as(*ann, R"(find_slot n, "relic"; unbind n)");
  EXPECT_EQ(order(ann, command::drop("relic", 1)), "");
  EXPECT_EQ(order(bo, command::pickup(bo->view.all("item").at(0).id())), "");
  EXPECT_EQ(order(bo, command::drop("relic", 1)), "bound");
}

TEST_F(SingleItems, EachUseTakesACharge) {
  gather();
  run_as(*ann, R"(give "wand", 1)");
  EXPECT_EQ(order(ann, command::use("wand")), "");
  EXPECT_EQ(inventory(ann).items(0).state().values().at("sparks"), 1);
  EXPECT_EQ(order(ann, command::use("wand")), "");
  EXPECT_EQ(inventory(ann).items_size(), 0);
  run_as(*ann, R"(give "wand", 1; set_state 0, "sparks", 0)");
  EXPECT_EQ(order(ann, command::use("wand")), "broken");
  EXPECT_EQ(times_logged("yum"), 2);
}

TEST_F(SingleItems, ClientsAreSentWhatThisVeryOneGivesUntilItIsWornOut) {
  gather();
  run_as(
      *ann,
      R"(give "axe", 2, ref; set_state ref.slot, "might", 4; set_state ref.slot, "maker", name; destroy 0)");
  order(ann, command::equip("axe"));
  const wire::Stack axe = inventory(ann).equipment(0);
  EXPECT_EQ(axe.stats().modifiers(0).flat(), 14);
  EXPECT_EQ(axe.texts().values().at("maker"), "Ann");
  EXPECT_EQ(stat(*ann, "attack"), 15);

  run_as(*ann, R"(set_state "weapon", "edge", 0)");
  const wire::Stack broken = inventory(ann).equipment(0);
  EXPECT_TRUE(broken.broken() && broken.stats().modifiers().empty());
  EXPECT_EQ(stat(*ann, "attack"), 1);
}

TEST_F(SingleItems, LootKeepsWhatWasRolledWhenItFell) {
  gather();
  run_as(*ann,
         R"(spawn_kind ref, "rat"; damage ref, 9; wait 200ms; find ref, "Keen axe"; iffail grim; jump show
                  grim: find ref, "Grim axe"
                  show: print ref.state.might)");
  world->step(10);
  const wire::Entity fallen = ann->view.all("item").at(0);
  EXPECT_EQ(order(ann, command::pickup(fallen.id())), "");
  EXPECT_EQ(order(ann, command::drop("axe", 1)), "");
  world->crash();
  bo = &join("Bo");
  EXPECT_EQ(order(bo, command::pickup(bo->see(fallen.name()).id())), "");
  const wire::Stack axe = inventory(bo).items(0);
  EXPECT_THAT(world->log, ElementsAre(std::to_string(axe.state().values().at("might"))));
  EXPECT_EQ(axe.texts().values().at("name"), fallen.name());
}

TEST_F(SingleItems, CheckNamesAFieldOfTheWrongSort) {
  folder.write("config/npcs.json", R"({"rat": {"loot": [{"item": "axe", "state": {"maker": [1, 2]}}]}})");
  EXPECT_THAT(folder.faults(), ElementsAre(HasSubstr("no such field that holds a number")));
  folder.write("config/npcs.json", "{}");
  folder.write("config/items.json", R"({"axe": {"wear": "maker", "state": {"maker": ""}},
                                        "bone": {"stack": 5, "equip": "neck", "bind": "equip"}})");
  EXPECT_THAT(folder.faults(), ElementsAre(HasSubstr("holds text"), HasSubstr("cannot stack")));
}

}  // namespace
}  // namespace passerby::test
