#include "base/geometry.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "support/property.hpp"

namespace passerby {
namespace {

TEST(Geometry, NegativePositionsBelongToNegativeTiles) {
  EXPECT_EQ(squares::tile_of({-1, 999}), (Tile{-1, 0}));
  EXPECT_EQ(squares::tile_of({-1000, -1001}), (Tile{-1, -2}));
  EXPECT_EQ(squares::centre_of({-3, 4}), (Vec{-2500, 4500}));
}

TEST(Geometry, ScalingAgreesWithRealNumbersInEveryDirection) {
  test::for_all([](std::int32_t x, std::int32_t y) {
    RC_PRE(x != 0 || y != 0);
    const auto length = test::any_between(1, 5000);
    const Vec result = scaled({x, y}, length);
    const double norm = std::hypot(x, y);
    RC_ASSERT(std::abs(result.x - x / norm * length) < 0.51);
    RC_ASSERT(std::abs(result.y - y / norm * length) < 0.51);
  });
}

TEST(Geometry, DistanceRoundsDown) {
  EXPECT_EQ(distance({0, 0}, {3000, 4000}), 5000);
  EXPECT_EQ(distance({0, 0}, {1000, 1000}), 1414);
  EXPECT_EQ(distance({7, 7}, {7, 7}), 0);
}

}  // namespace
}  // namespace passerby
