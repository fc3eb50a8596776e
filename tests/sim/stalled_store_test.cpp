// What players are told while the store is behind.
#include "sim/two_towns.hpp"

namespace passerby::test {
namespace {

using StalledStore = TwoTowns;

TEST_F(StalledStore, NothingSpeaksOfARewardBeforeItIsStored) {
  folder.write("config/quests.json", R"({"tour": {"objectives": [{"step": "bell"}]}})");
  gather();
  run_as(*ann, R"(wait 1s
                  tell "first"; shout "She has it"; announce_world "to all"; send "prize"
                  give "dagger", 1; add xp, 5; start_quest "tour"; say "Here.")");
  world->step(5);
  for (LocalPlayer* player : {ann, bo}) player->unread.clear();
  world->store_is_stalled = true;
  world->step(60);
  for (const LocalPlayer* player : {ann, bo}) {
    for (const Message& message : player->unread)
      EXPECT_TRUE(message.has_snapshot()) << message.DebugString();
  }

  world->store_is_stalled = false;
  EXPECT_EQ(ann->next_page().text(), "Here.");
  EXPECT_EQ(ann->next(Message::kNotice).notice().text(), "first");
  EXPECT_TRUE(ann->has_unread(Message::kInventory) && ann->has_unread(Message::kCustom) &&
              ann->has_unread(Message::kQuests));
  EXPECT_EQ(stat(*ann, "xp"), 5);
  EXPECT_EQ(bo->next_chat(), "She has it");
  EXPECT_EQ(bo->next(Message::kNotice).notice().text(), "to all");
}

TEST_F(StalledStore, NorDoesAnotherFiberThatIsToldOfIt) {
  folder.script("herald", R"(.on cheer, cheer, who; cheer: announce "{who} has won")");
  draw({{"npc", "Herald", {3, 2}, {{"script", "herald"}}}});
  gather();
  world->store_is_stalled = true;
  run_as(*ann, R"(give "dagger", 1; signal "Herald", cheer, name)");
  world->step(10);
  EXPECT_FALSE(bo->has_unread(Message::kNotice));
  world->store_is_stalled = false;
  EXPECT_EQ(bo->next(Message::kNotice).notice().text(), "Ann has won");
}

TEST_F(StalledStore, NorDoesATradeWindow) {
  gather();
  order(ann, command::trade(ann->see("Bo").id()));
  order(bo, command::trade(bo->see("Ann").id()));
  world->store_is_stalled = true;
  run_as(*ann, R"(give "dagger", 1)");
  ASSERT_EQ(order(ann, command::offer({{"dagger", 1}})), "");
  EXPECT_EQ(latest(bo, Message::kTrade).trade().theirs().items_size(), 0);
  world->store_is_stalled = false;
  EXPECT_EQ(bo->next(Message::kTrade).trade().theirs().items_size(), 1);
}

TEST_F(StalledStore, ThoseWhoHaveGainedNothingAreNotKeptWaiting) {
  gather();
  world->store_is_stalled = true;
  run_as(*ann, R"(give "dagger", 1)");
  run_as(*bo, R"(tell "At once"; say "Hello")");
  EXPECT_TRUE(bo->has_unread(Message::kNotice) && bo->has_unread(Message::kDialogue));
}

TEST_F(StalledStore, WhatWaitedReachesOneWhoHasLeftByThen) {
  gather();
  run_as(*ann, R"(give "dagger", 1; tell "A parting gift"; teleport_to self, "door", "inn")");
  EXPECT_EQ(ann->next(Message::kNotice).notice().text(), "A parting gift");
}

TEST_F(StalledStore, OneWhoIsHeldUpInAPortalIsToldSoAndCanChat) {
  gather();
  form_party(bo, "Bo");
  world->store_is_stalled = true;
  run_as(*ann, R"(teleport_to self, "door", "inn")");
  EXPECT_THAT(ann->next(Message::kNotice).notice().text(), testing::HasSubstr("cannot save"));

  for (const auto& [speaker, line] : {std::pair{ann, command::chat("Hello?")},
                                      {bo, command::chat("Hello?")},
                                      {ann, command::chat_in("party", "Hello?")},
                                      {ann, command::whisper("Bo", "Hello?")},
                                      {bo, command::chat_in("world", "Hello?")}}) {
    speaker->send(line);
    for (LocalPlayer* listener : {ann, bo}) EXPECT_EQ(listener->next_chat(), "Hello?");
  }
  EXPECT_EQ(order(ann, command::use("snack")), "in_transit");

  world->store_is_stalled = false;
  ann->until("the inn", [&] { return ann->zone() == "inn"; });
  order(bo, command::chat("Gone?"));
  EXPECT_FALSE(ann->has_unread(Message::kChat) || ann->has_unread(Message::kNotice));
}

}  // namespace
}  // namespace passerby::test
