#include <gmock/gmock.h>

#include "support/local_world.hpp"

namespace passerby::test {

namespace {

class MovingZone : public testing::Test {
 protected:
  LocalWorld& start(const std::string& script) {
    folder.script("clerk", script);
    folder.write("config/items.json", R"({"gem": {}})");
    folder.settings(R"({"services": {"shop": {"url": "http://127.0.0.1:1/"}}})");
    folder.map("town", {"..."},
               {{"start", "start", {0, 0}}, {"npc", "Clerk", {1, 0}, {{"script", "clerk"}}}});
    ann = &world.emplace(folder).join("Ann");
    return *world;
  }

  GameFolder folder;
  std::optional<LocalWorld> world;
  LocalPlayer* ann = nullptr;
};

TEST_F(MovingZone, WhatWaitedForTheStoreIsConfirmedByTheNextNodeAndNewIdsAreOfItsEpoch) {
  start(R"(.on talk, pay; pay: give "gem", 1; iffail full; full: return)");
  const std::uint32_t clerk = ann->see("Clerk").id();
  world->step(5);
  world->store_is_stalled = true;
  ann->unread.clear();
  ann->send(command::talk(clerk));
  world->step(3);
  ASSERT_FALSE(ann->has_unread(Message::kInventory));

  world->move_zone("town");
  world->store_is_stalled = false;
  EXPECT_EQ(ann->next(Message::kInventory).inventory().items_size(), 1);
  ann->send(command::talk(clerk));
  EXPECT_EQ(ann->next(Message::kInventory).inventory().items_size(), 2);
  const records::Character stored = world->stored("Ann");
  EXPECT_LT(records::epoch_of(stored.bag().stacks(0).id()), records::epoch_of(stored.bag().stacks(1).id()));
  EXPECT_FALSE(ann->has_unread(Message::kWelcome));
}

TEST_F(MovingZone, ARequestToAServiceThatIsUnderWayFailsAndItsScriptGoesOn) {
  start(R"(.var reply; .on talk, ask
ask:  http_request reply, "shop", ["stock"]; iffail late; say "It came"; return
late: say "It did not")");
  world->service = [](const records::HttpCall&) { return records::Answer::Http(); };
  ann->send(command::talk(ann->see("Clerk").id()));
  world->move_zone("town");
  EXPECT_EQ(ann->next_page().text(), "It did not");
  EXPECT_TRUE(world->has_logged("because the zone has moved: 1"));
}

}  // namespace

}  // namespace passerby::test
