#include <gtest/gtest.h>

#include <csignal>

#include "protocol/client/social_commands.hpp"
#include "support/game_folder.hpp"
#include "support/remote_player.hpp"
#include "support/server.hpp"

namespace passerby::test {
namespace {

TEST(CrowdedMap, WhatLiesInACopyThatTheMapNoLongerHasStillExpires) {
  const GameFolder folder;
  folder.write("config/items.json", R"({"bone": {"stack": 10}})");
  folder.script("player", R"(.on login, gift; return; gift: give "bone", 1)");
  folder.settings(R"({"player_script": "player", "item_lifetime_s": 4})");
  folder.map("town", open_ground(8, 8), {}, {{"copy_players", "1"}});
  {
    Server server(folder.path(), folder.path());
    RemotePlayer ann(server.port());
    RemotePlayer bo(server.port());
    EXPECT_EQ(ann.sign_up("Ann").copy(), 1U);
    EXPECT_EQ(bo.sign_up("Bo").copy(), 2U);
    while (bo.next_inventory().empty()) continue;
    bo.send(command::drop("bone", 1));
    EXPECT_EQ(bo.next_inventory(), "");
    server.stop(SIGKILL);
  }
  folder.map("town", open_ground(8, 8), {});
  Server server(folder.path(), folder.path());
  await("the bone to be written off", [&] {
    return passerby({"ledger", "item", "bone", "--data", folder.path()}).out.find("expiry") !=
           std::string::npos;
  });
  EXPECT_EQ(server.stop(SIGTERM), 0) << server.err();
  EXPECT_EQ(passerby({"ledger", "audit", "--data", folder.path()}).status, 0);
}

}  // namespace
}  // namespace passerby::test
