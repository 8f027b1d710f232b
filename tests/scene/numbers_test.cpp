// The portable sine, logarithm and random numbers, against the platform's wider types.
#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <numbers>

#include "geometry/measure.hpp"
#include "geometry/random.hpp"
#include "geometry/trig.hpp"

namespace carom::geometry {
namespace {

using geometry::epsilon;

double relative_error(double got, long double exact) {
  return static_cast<double>(std::fabs((got - exact) / exact));
}

double trig_error(double angle) {
  const Vec2 unit = unit_at(angle);
  return std::max(relative_error(unit.x, std::cos(static_cast<long double>(angle))),
                  relative_error(unit.y, std::sin(static_cast<long double>(angle))));
}

TEST(Trig, IsGoodToAnUlpUpToABillionRadians) {
  const Random random(1, 0);
  for (const double range : {1e-200, 1e-8, 1.0, 10.0, 1e4, 2e9}) {
    for (std::uint64_t i = 0; i < 20'000; ++i) {
      const double angle = range * (2 * random.uniform(i) - 1);
      ASSERT_LE(trig_error(angle), epsilon) << angle;
    }
  }
}

TEST(Trig, KeepsItsDigitsNextToQuarterTurns) {
  for (std::int64_t quarters = 1; quarters < 1'000'000'000; quarters += quarters / 100 + 1) {
    ASSERT_LE(trig_error(static_cast<double>(quarters) * (std::numbers::pi / 2)), epsilon)
        << quarters;
  }
}

TEST(Trig, IsExactAtZeroAndSymmetric) {
  EXPECT_EQ(unit_at(0), (Vec2{1, 0}));
  EXPECT_EQ(unit_at(-123.4), (Vec2{unit_at(123.4).x, -unit_at(123.4).y}));
}

TEST(Trig, HugeAnglesAreRightWithinTheirOwnRounding) {
  for (const double angle : {3e9, -1e12, 1e50, std::numeric_limits<double>::max()}) {
    EXPECT_NEAR(length(unit_at(angle)), 1, 2 * epsilon);
    EXPECT_NEAR(unit_at(angle).y, std::sin(angle), std::fabs(angle) * epsilon);
  }
  EXPECT_TRUE(std::isnan(unit_at(std::numeric_limits<double>::infinity()).x));
}

TEST(Trig, TurnsVectorsThereAndBack) {
  EXPECT_EQ(turned(Vec2{3, 1}, Vec2{0, 1}), (Vec2{-1, 3}));
  EXPECT_EQ(turned_back(Vec2{-1, 3}, Vec2{0, 1}), (Vec2{3, 1}));
}

TEST(Random, TheLogarithmIsGoodToAFewUlps) {
  EXPECT_EQ(portable_log(1), 0);
  for (int step = -5000; step < 5000; ++step) {
    const double x = std::exp((step + 0.5) / 128);
    ASSERT_LE(relative_error(portable_log(x), std::log(static_cast<long double>(x))), 3 * epsilon);
  }
}

// Seeds in users' files must keep their meaning. With f for a step of SplitMix64, whose f(0) is
// 0xe220a8397b1dcdaf, this is f(f(f(1) ^ 2) ^ f(3)), worked out in Python's integers.
static_assert(Random(1, 2).bits(3) == 0x38607a234e79b390);

constexpr std::uint64_t draws = 100'000;

/// Expects the mean of the draws within five standard errors.
template <class Draw>
void expect_mean(double mean, double variance, const Draw& draw) {
  double sum = 0;
  for (std::uint64_t i = 0; i < draws; ++i) sum += draw(i);
  EXPECT_NEAR(sum / draws, mean, 5 * std::sqrt(variance / draws));
}

TEST(Random, UniformDrawsFillTheUnitInterval) {
  const Random random(0, 0);
  for (const double share : {0.0, 0.01, 0.3, 0.9, 1.0}) {
    expect_mean(share, share * (1 - share), [&](auto i) { return random.uniform(i) < share; });
  }
}

TEST(Random, NormalDrawsHaveTheRightMoments) {
  const Random random(7, 3);
  expect_mean(0, 1, [&](auto i) { return random.normal(i); });
  expect_mean(1, 3 - 1, [&](auto i) { return std::pow(random.normal(i), 2); });
  expect_mean(3, 105 - 9, [&](auto i) { return std::pow(random.normal(i), 4); });
}

TEST(Random, NeighbouringSeedsStreamsAndCountersAreUnrelated) {
  const auto at = [](std::uint64_t seed, std::uint64_t stream, std::uint64_t counter) {
    return Random(seed, stream).normal(counter);
  };
  expect_mean(0, 1, [&](auto i) { return at(i, 0, 0) * at(i + 1, 0, 0); });
  expect_mean(0, 1, [&](auto i) { return at(0, i, 0) * at(0, i + 1, 0); });
  expect_mean(0, 1, [&](auto i) { return at(0, 0, i) * at(0, 0, i + 1); });
  expect_mean(0, 1, [&](auto i) { return at(1, 2, i) * at(2, 1, i); });
}

}  // namespace
}  // namespace carom::geometry
