#pragma once

#include <gmock/gmock.h>

#include "support/cluster.hpp"
#include "support/game_folder.hpp"
#include "support/market.hpp"
#include "support/remote_player.hpp"

namespace passerby::test {

/// The market, with the realm on the node "a", east on "b" and west on "c".
class ThreeNodes : public testing::Test {
 protected:
  void SetUp() override {
    write_market(folder, R"(, "lease_s": 3, "commands_per_second": 1000, "max_rooms": 6)");
    for (const char* name : {"a", "b", "c"}) cluster.start(name, folder.path());
    cluster.place("realm", "a");
    cluster.place("east", "b");
    cluster.place("west", "c");
  }

  void TearDown() override {
    for (auto& [name, node] : cluster.nodes) {
      if (!node->has_ended()) {
        EXPECT_EQ(node->stop(SIGTERM), 0) << name;
      }
    }
    if (!HasFailure()) return;
    for (auto& [name, node] : cluster.nodes) std::cout << "The log of " << name << ":\n" << node->err();
  }

  GameFolder folder;
  /// So small that parcels and characters go in fragments.
  Cluster cluster{256};
};

}  // namespace passerby::test
