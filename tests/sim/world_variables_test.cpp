#include <fmt/core.h>

#include "sim/two_towns.hpp"

namespace passerby::test {
namespace {

class WorldVariables : public TwoTowns {
 protected:
  WorldVariables() { handlers = ".var world.n, 0"; }

  std::string read_by(LocalPlayer* player) {
    run_as(*player, "print world.n");
    return world->log.back();
  }

  static constexpr const char* largest = "9223372036854775807";
};

TEST_F(WorldVariables, AChangeCostsCommitsOnlyWhereItIsMadeAndKept) {
  for (const char* name : {"cave", "moor", "pier"}) folder.map(name, open_ground(4, 4), {});
  gather();
  go_to_the_inn(bo);
  world->step(40);
  world->commits.clear();
  run_as(*ann, "more: add world.n, 1; wait 100ms; add n, 1; ifless n, 30, more");
  world->step(80);
  EXPECT_THAT(world->commits, testing::ElementsAre(testing::Key("realm"), testing::Key("zone/field")));
  EXPECT_EQ(read_by(bo), "30");
}

TEST_F(WorldVariables, EveryCopyEndsUpRightWhateverTheBusDoes) {
  gather();
  go_to_the_inn(bo);
  world->weather = {.percent_dropped = 40, .percent_repeated = 20, .longest_delay = 6};
  for (int round = 1; round <= 10; ++round) {
    run_as(*ann, "more: add world.n, 1; wait 100ms; add n, 1; ifless n, 5, more");
    world->step(300);
    ASSERT_EQ(read_by(bo), std::to_string(5 * round));
  }
}

TEST_F(WorldVariables, AnOverflowThatTheZoneCanForeseeUndoesTheRun) {
  faults_are_meant = true;
  gather();
  run_as(*ann, fmt::format(R"(add world.n, {}; wait 50ms; give "bone", 1; add world.n, 1)", largest));
  world->step(10);
  EXPECT_TRUE(world->has_logged("overflow"));
  EXPECT_TRUE(world->stored("Ann").bag().stacks().empty());
  run_as(*ann, "set world.n, 0; add world.n, 5");
  world->step(10);
  EXPECT_EQ(read_by(ann), "5");
}

TEST_F(WorldVariables, OneThatTwoZonesCauseBetweenThemIsAFaultThatNamesTheScript) {
  faults_are_meant = true;
  gather();
  go_to_the_inn(bo);
  run_as(*cy, fmt::format(R"(ifequal name, "Cy", done; add world.n, {}; done: return)", largest));
  for (LocalPlayer* player : {ann, bo}) player->send(command::custom("go"));
  world->step(10);
  EXPECT_THAT(world->log, testing::ElementsAre(testing::AllOf(
                              testing::HasSubstr("player"),
                              testing::HasSubstr("error: 9223372036854775807 is not added to world.n"))));
}

}  // namespace
}  // namespace passerby::test
