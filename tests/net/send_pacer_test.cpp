#include <gtest/gtest.h>

#include "net/send_pacer.hpp"

namespace passerby::net {
namespace {

using namespace std::chrono_literals;

class SendPacing : public testing::Test {
 protected:
  /// Two seconds in which each client gets a packet in each tick, and a write takes 7 µs.
  Clock::duration hold_with(std::size_t clients, SendPacer& pacer) {
    for (int tick = 0; tick < 40; ++tick, now += 50ms) {
      const std::size_t writes = clients / static_cast<std::size_t>(1 + pacer.hold() / 50ms);
      pacer.note(clients, writes, now, now + 7us * writes);
    }
    return pacer.hold();
  }

  Clock::time_point now = Clock::now();
};

TEST_F(SendPacing, HoldsOnlyAsLongAsTheLoadRequires) {
  SendPacer pacer(50ms, 150ms);
  EXPECT_EQ(hold_with(1000, pacer), 0ms);
  EXPECT_EQ(hold_with(2000, pacer), 50ms);
  EXPECT_EQ(hold_with(3500, pacer), 100ms);
  EXPECT_EQ(hold_with(50'000, pacer), 150ms);
  EXPECT_EQ(hold_with(1000, pacer), 0ms);
}

TEST_F(SendPacing, NeverHoldsIfItMayNot) {
  SendPacer pacer(50ms, 0ms);
  EXPECT_EQ(hold_with(50'000, pacer), 0ms);
}

}  // namespace
}  // namespace passerby::net
