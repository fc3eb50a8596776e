#include <gtest/gtest.h>

#include "sim/bustle.hpp"

namespace passerby::test {
namespace {

class Replay : public testing::Test {
 protected:
  static constexpr Seed seed{11};

  void SetUp() override {
    bustle.world.on_tick = [this](const std::string& zone, const sim::TickInput& input) {
      if (zone != "west") return;
      inputs.push_back(input.SerializeAsString());
      hashes.push_back(bustle.world.zone(zone).state_hash());
    };
    for (int tick = 0; tick < 1000; ++tick) bustle.step();
  }

  /// In a zone of its own, at other addresses, with no realm or other zone beside it.
  [[nodiscard]] std::vector<std::uint64_t> replay(Seed with) const {
    const sim::ContentRef content = bustle.world.shared_content();
    memory::Pool pool(content->rules.zone_pages());
    // The realm and the other zone claimed their epochs first.
    records::Recovery start;
    start.set_epoch(3);
    sim::Zone zone(content, "west", pool, with, start);
    std::vector<std::uint64_t> replayed;
    sim::TickInput input;
    sim::TickOutput output;
    for (const std::string& bytes : inputs) {
      EXPECT_TRUE(input.ParseFromString(bytes));
      zone.step(input, output);
      replayed.push_back(zone.state_hash());
    }
    return replayed;
  }

  Bustle bustle{seed};
  std::vector<std::string> inputs;
  std::vector<std::uint64_t> hashes;
};

TEST_F(Replay, SerialisedInputsGiveTheSameHashAtEveryTick) {
  EXPECT_EQ(replay(seed), hashes);
}

TEST_F(Replay, AnotherSeedOrALostCommandGivesAnotherHash) {
  EXPECT_NE(replay(Seed{12}).back(), hashes.back());
  for (std::string& bytes : inputs) {
    sim::TickInput input;
    input.ParseFromString(bytes);
    input.clear_commands();
    bytes = input.SerializeAsString();
  }
  EXPECT_NE(replay(seed), hashes);
}

}  // namespace
}  // namespace passerby::test
