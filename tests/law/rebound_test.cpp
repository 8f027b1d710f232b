#include "carom/rebound.hpp"

#include <gtest/gtest.h>

namespace carom {
namespace {

constexpr Vec2 leftward{-1, 0};
constexpr Vec2 upward{0, 1};

static_assert(rebound({240, -113}, leftward, 0.5) == Vec2{-120, -113});

TEST(Rebound, AWallsNormalIsItsLeftSide) {
  EXPECT_EQ(wall_normal({548, 30}, {548, 370}), leftward);
  EXPECT_EQ(wall_normal({0, 0}, {7, 0}), upward);
  EXPECT_FALSE(wall_normal({2, 3}, {2, 3}));
}

TEST(Rebound, FixedWallStepByStep) {
  const ReboundSteps steps = explain_rebound({240, -113}, leftward, 0.5);
  EXPECT_TRUE(steps.approaching);
  EXPECT_EQ(steps.relative, (Vec2{240, -113}));
  EXPECT_EQ(steps.normal_part, (Vec2{240, 0}));
  EXPECT_EQ(steps.tangential_part, (Vec2{0, -113}));
  EXPECT_EQ(steps.normal_part_after, (Vec2{-120, 0}));
  EXPECT_EQ(steps.velocity, (Vec2{-120, -113}));
  EXPECT_EQ(steps.shortcut, (Vec2{-120, -56.5}));
}

TEST(Rebound, MovingWallStepByStep) {
  const ReboundSteps steps = explain_rebound({2, 0}, leftward, 1, {-8, 0});
  EXPECT_EQ(steps.relative, (Vec2{10, 0}));
  EXPECT_EQ(steps.normal_part, (Vec2{10, 0}));
  EXPECT_EQ(steps.tangential_part, (Vec2{0, 0}));
  EXPECT_EQ(steps.normal_part_after, (Vec2{-10, 0}));
  EXPECT_EQ(steps.velocity, (Vec2{-18, 0}));
  EXPECT_EQ(steps.shortcut, (Vec2{-2, 0}));
}

TEST(Rebound, AgreesWithTheShortcutWhenElastic) {
  const Vec2 slanted{-0.6, 0.8};
  EXPECT_EQ(rebound({240, -113}, slanted), shortcut_rebound({240, -113}, slanted, 1));
}

TEST(Rebound, ABallThatIsLeavingIsUnchanged) {
  EXPECT_EQ(rebound({-3, 1}, leftward, 0.5), (Vec2{-3, 1}));
  EXPECT_EQ(rebound({2, 0}, leftward, 1, {5, 0}), (Vec2{2, 0}));
  EXPECT_FALSE(explain_rebound({0, 1}, leftward).approaching);
  EXPECT_EQ(rebound_unchecked({-3, 1}, leftward, 0.5), (Vec2{1.5, 1}));
  EXPECT_EQ(resolve_impact({.velocity = {1, 1}, .normal = upward, .kick = 2}).normal_impulse, 0);
}

TEST(Impact, TheBatsWorkIsTheImpulseTimesItsSpeed) {
  const ImpactResult after =
      resolve_impact({.velocity = {2, 0}, .normal = leftward, .wall_velocity = {-8, 0}, .mass = 3});
  EXPECT_EQ(after.normal_impulse, 3 * 20);
  EXPECT_EQ(3 * (length_squared(after.velocity) - 2 * 2) / 2, after.normal_impulse * 8);
}

TEST(Impact, AKickAddsNormalSpeed) {
  const Impact impact{.velocity = {1, -2}, .normal = upward, .restitution = 0.5, .kick = 3};
  EXPECT_EQ(resolve_impact(impact).velocity, (Vec2{1, 4}));
}

TEST(Impact, FrictionIsBoundedByTheNormalImpulse) {
  // The normal impulse is 2, so friction gives 0.25; on a disc that is a spin of 0.25 / (r / 2).
  const ImpactResult after =
      resolve_impact({.velocity = {6, -1}, .normal = upward, .radius = 0.5, .friction = 0.125});
  EXPECT_EQ(after.velocity, (Vec2{5.75, 1}));
  EXPECT_EQ(after.spin, -1);
  EXPECT_EQ(after.tangential_impulse, 0.25);
}

TEST(Impact, ADiscThatGripsRollsOnAtTwoThirdsOfItsSpeed) {
  const ImpactResult after =
      resolve_impact({.velocity = {6, -1}, .normal = upward, .radius = 0.5, .friction = 100});
  EXPECT_EQ(after.velocity, (Vec2{4, 1}));
  EXPECT_EQ(after.spin, -4 / 0.5);
}

TEST(Impact, ARoughElasticSphereKeepsItsEnergy) {
  // Reversing the slip leaves (1 - k) / (1 + k) = 3 / 7 of the speed along the wall.
  const ImpactResult after = resolve_impact({.velocity = {7, -1},
                                             .normal = upward,
                                             .radius = 1,
                                             .inertia_factor = 0.4,
                                             .friction = 100,
                                             .tangential_restitution = 1});
  EXPECT_DOUBLE_EQ(after.velocity.x, 3);
  EXPECT_DOUBLE_EQ(length_squared(after.velocity) + 0.4 * after.spin * after.spin, 7 * 7 + 1);
}

TEST(Impact, APointGripsWithoutSpin) {
  const ImpactResult after = resolve_impact(
      {.velocity = {6, -1}, .normal = upward, .wall_velocity = {2, 0}, .friction = 100});
  EXPECT_EQ(after.velocity, (Vec2{2, 1}));
  EXPECT_EQ(after.spin, 0);
}

TEST(Overlap, BothCorrectionsGiveTheSameCentre) {
  // The wall runs along (4, 3); the centre is 10 along it and 2 above it.
  const Vec2 b{1, 1};
  const Vec2 normal{-0.6, 0.8};
  const Vec2 center{7.8, 8.6};
  EXPECT_NEAR(clearance_ratio(center, 5, b, normal), 0.4, 1e-14);
  EXPECT_TRUE(almost_equal(correct_by_push(center, 5, b, normal), {6, 11}, 1e-14));
  EXPECT_TRUE(almost_equal(correct_by_projection(center, 5, b, {5, 4}), {6, 11}, 1e-14));
}

TEST(Overlap, NothingMovesWithoutOverlapOrWithoutADirection) {
  EXPECT_EQ(correct_by_push({300, 200}, 150, {548, 30}, leftward), (Vec2{300, 200}));
  EXPECT_EQ(correct_by_projection({300, 200}, 150, {548, 30}, {548, 370}), (Vec2{300, 200}));
  EXPECT_EQ(correct_by_projection({400, 200}, 150, {548, 30}, {548, 30}), (Vec2{400, 200}));
}

}  // namespace
}  // namespace carom
