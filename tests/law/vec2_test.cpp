#include "carom/vec2.hpp"

#include <gtest/gtest.h>

#include <limits>

namespace carom {
namespace {

static_assert(Vec2{1, 2} + Vec2{3, 5} == Vec2{4, 7});
static_assert(Vec2{1, 2} - Vec2{3, 5} == -Vec2{2, 3});
static_assert(2 * Vec2{1, 2} == Vec2{8, 16} / 4);
static_assert(dot(Vec2{1, 2}, Vec2{3, 4}) == 11);
static_assert(cross(Vec2{1, 0}, Vec2{0, 1}) == 1 && cross(Vec2{1, 2}, Vec2{3, 4}) == -2);
static_assert(perp(Vec2{3, 4}) == Vec2{-4, 3});

TEST(Vec2, ChangesInPlace) {
  Vec2 a{1, 2};
  EXPECT_EQ((a += {3, 4}), (Vec2{4, 6}));
  EXPECT_EQ((a -= {1, 1}), (Vec2{3, 5}));
  EXPECT_EQ((a *= 4), (Vec2{12, 20}));
  EXPECT_EQ((a /= 2), (Vec2{6, 10}));
}

TEST(Vec2, LengthAndDirectionHoldAtAnyScale) {
  for (const double scale : {0x1p-1060, 0x1p-600, 1.0, 0x1p600, 0x1p1020}) {
    const Vec2 a = Vec2{3, -4} * scale;
    EXPECT_EQ(length(a), 5 * scale);
    EXPECT_EQ(normalize(a), (Vec2{0.6, -0.8}));
  }
}

TEST(Vec2, ZeroAndNonFiniteVectorsHaveNoDirection) {
  EXPECT_FALSE(normalize({0, 0}));
  EXPECT_FALSE(normalize({std::numeric_limits<double>::infinity(), 1}));
  EXPECT_FALSE(normalize({std::numeric_limits<double>::quiet_NaN(), 1}));
  EXPECT_EQ(normalize_or({0, 0}, {0, 1}), (Vec2{0, 1}));
  EXPECT_EQ(normalize_or({-2, 0}, {0, 1}), (Vec2{-1, 0}));
}

TEST(Vec2, SplitsAlongAndAcrossADirection) {
  EXPECT_EQ(project_onto({3, 1}, {2, 2}), (Vec2{2, 2}));
  EXPECT_EQ(reject_from({3, 1}, {2, 2}), (Vec2{1, -1}));
  EXPECT_EQ(project_onto_unit({3, 1}, {0, -1}), (Vec2{0, 1}));
  EXPECT_EQ(reject_from_unit({3, 1}, {0, -1}), (Vec2{3, 0}));
  EXPECT_EQ(project_onto({3, 1}, {0, 0}), (Vec2{0, 0}));
  EXPECT_EQ(reject_from({3, 1}, {0, 0}), (Vec2{3, 1}));
}

TEST(Vec2, ReflectionReversesOnlyTheNormalPart) {
  EXPECT_EQ(reflect({3, -1}, {0, 1}), (Vec2{3, 1}));
  EXPECT_TRUE(almost_equal(reflect({25, 0}, {0.6, 0.8}), {7, -24}, 1e-14));
}

TEST(Vec2, ClampingLengthensOnlyShortVectors) {
  EXPECT_EQ(clamp_length_min({3, 4}, 10), (Vec2{6, 8}));
  EXPECT_EQ(clamp_length_min({3, 4}, 2), (Vec2{3, 4}));
  EXPECT_EQ(clamp_length_min({0, 0}, 2), (Vec2{0, 0}));
}

TEST(Vec2, ModuloIsNeverNegativeAndUnderThePeriod) {
  EXPECT_EQ(modulo({-10, 1250}, {800, 600}), (Vec2{790, 50}));
  EXPECT_EQ(modulo({800, -1e-30}, {800, 600}), (Vec2{0, 0}));
  EXPECT_FALSE(std::signbit(modulo({-800, 0}, {800, 600}).x));
}

TEST(Vec2, RoundsHalvesAwayFromZero) {
  EXPECT_EQ(round(Vec2{2.5, -2.5}), (Vec2{3, -3}));
  EXPECT_EQ(round(Vec2{0.4, -1.4}), (Vec2{0, -1}));
}

TEST(Vec2, ComparesEachComponentWithinATolerance) {
  EXPECT_TRUE(almost_equal({1, 1}, {1.25, 0.75}, 0.25));
  EXPECT_FALSE(almost_equal({1, 1}, {1.5, 1}, 0.25));
  EXPECT_FALSE(almost_equal({1, 1}, {1, 0.5}, 0.25));
  EXPECT_FALSE(almost_equal({std::numeric_limits<double>::quiet_NaN(), 1}, {1, 1}, 1));
}

}  // namespace
}  // namespace carom
