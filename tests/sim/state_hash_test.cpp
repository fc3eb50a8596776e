#include "sim/two_towns.hpp"

namespace passerby::test {
namespace {

/// Each test plays the same ticks twice, with one difference that no client can see yet.
class StateHashes : public TwoTowns {
 protected:
  void expect_a_difference(const std::function<void(int)>& play) {
    const auto hash_after = [&](int variant) {
      folder.script("player", "");
      gather();
      play(variant);
      return world->zone("field").state_hash();
    };
    const std::uint64_t first = hash_after(1);
    EXPECT_EQ(hash_after(1), first);
    EXPECT_NE(hash_after(2), first);
  }

  /// The variant is `n` in the code, whose fiber has ended by the time of the hash.
  void expect_a_difference(const std::string& code) {
    handlers = ".receive vary, vary, n; vary: " + code + "; return";
    expect_a_difference([&](int variant) {
      run_as(*ann, "return");
      wire::ClientMessage message = command::custom("vary");
      message.mutable_custom()->add_values()->set_number_value(variant);
      order(ann, message);
    });
  }
};

TEST_F(StateHashes, CoverBlockedTiles) {
  expect_a_difference("block 30, n");
}

TEST_F(StateHashes, CoverTheArgumentsOfATimer) {
  expect_a_difference("start_timer ring, 1h, n; return; .on ring, ring; ring: return");
}

TEST_F(StateHashes, CoverHowLongAPileIsReserved) {
  expect_a_difference(R"(spawn_item ref, "bone", 1; mul n, 1s; reserve ref, self, n)");
}

TEST_F(StateHashes, CoverAnOpenTrade) {
  expect_a_difference([&](int variant) {
    run_as(*ann, R"(give "bone", 2)");
    order(ann, command::trade(ann->see("Bo").id()));
    order(bo, command::trade(bo->see("Ann").id()));
    order(ann, command::offer({{"bone", variant}}));
  });
}

TEST_F(StateHashes, CoverAnInvitation) {
  expect_a_difference(
      [&](int variant) { order(ann, command::trade(ann->see(variant == 1 ? "Bo" : "Cy").id())); });
}

}  // namespace
}  // namespace passerby::test
