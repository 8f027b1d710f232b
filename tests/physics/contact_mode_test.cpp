// One ball on its supports: the mode that is chosen and its trajectory, against closed forms.
#include "physics/contact_mode.hpp"

#include <gtest/gtest.h>

#include <deque>

#include "geometry/shape.hpp"
#include "physics/error_bounds.hpp"
#include "physics/plan_trajectory.hpp"
#include "support/assertions.hpp"

namespace carom::physics {
namespace {

using geometry::never;
using test::near;

constexpr Line level{{0, -1}, {1, -1}};

// A disc of radius 1 at the origin, under a gravity of 10.
class OnSupports : public testing::Test {
 protected:
  /// Adds a fixed wall, which must touch the ball.
  void touch(const Shape& shape, const Surface& surface = {}) {
    const geometry::Piece& piece = pieces_.emplace_back(geometry::pieces_of(shape).front());
    const geometry::Standing at = geometry::standing(piece, ball.position);
    ASSERT_NEAR(at.distance, ball.radius, 1e-14);
    touches_.push_back({.normal = at.normal,
                        .reach = ball.radius,
                        .curvature = piece.flat() ? 0 : 1 / (piece.size + ball.radius),
                        .inset = at.inset,
                        .error = wall_error(piece, true, ball.radius,
                                            {ball.position, ball.velocity, field.gravity},
                                            ball.position_error, {}, 0),
                        .piece = &piece,
                        .motion = &fixed_,
                        .surface = surface});
  }

  void clear_touches() { touches_.clear(); }

  /// A line that falls by 3 in 4 to the right, or with -1 to the left.
  static Line slope(double way = 1) {
    const Vec2 foot{-0.6 * way, -0.8};
    return {foot, foot + Vec2{0.8, -0.6 * way}};
  }

  void plan() {
    std::vector<const WallTouch*> all;
    for (const WallTouch& each : touches_) all.push_back(&each);
    const ContactState state = find_contact_state(ball, field, all, 0).value();
    mode = state.mode;
    plan_trajectory(state, field, 0, path);
  }

  Particle ball{.radius = 1, .inverse_inertia = 2, .position_error = 1e-14};
  ForceField field{.gravity = {0, -10}};
  ContactMode mode;
  Trajectory path;

 private:
  WallMotion fixed_;
  std::deque<geometry::Piece> pieces_;
  std::deque<WallTouch> touches_;
};

TEST_F(OnSupports, ABallRestsOnAFloorForEver) {
  touch(level);
  plan();
  EXPECT_EQ(mode.count, 1U);
  EXPECT_TRUE(path.still());
  EXPECT_EQ(path.horizon, never);
}

TEST_F(OnSupports, ACeilingDoesNotPull) {
  touch(Line{{1, 1}, {0, 1}});
  plan();
  EXPECT_EQ(mode.count, 0U);
  EXPECT_EQ(path.acceleration(), field.gravity);
}

// Rolling needs a friction of tan / 3, which is 0.25, and gives 2/3 g sin.
TEST_F(OnSupports, ADiscRollsDownASlopeThatIsRoughEnough) {
  touch(slope(), {.friction = 0.26});
  plan();
  EXPECT_TRUE(mode.supports[0].sticks);
  EXPECT_TRUE(path.parabolic());
  EXPECT_TRUE(near(path.acceleration(), Vec2{0.8, -0.6} * 4));
  EXPECT_NEAR(path.at(1).value.spin, -4, 1e-12);
  EXPECT_NEAR(path.at(1).value.lost, 0, 1e-12);
}

// Friction is 0.24 g cos = 1.92, and the slip grows at 6 - 3 * 1.92.
TEST_F(OnSupports, ADiscSlipsDownASlopeThatIsNot) {
  touch(slope(), {.friction = 0.24});
  plan();
  EXPECT_FALSE(mode.supports[0].sticks);
  EXPECT_TRUE(near(path.acceleration(), Vec2{0.8, -0.6} * (6 - 1.92)));
  EXPECT_NEAR(path.at(1).value.spin, -2 * 1.92, 1e-12);
  EXPECT_NEAR(path.at(1).value.lost, 1.92 * 0.24 / 2, 1e-12);
}

// At v / (3 friction g), with 2/3 of its speed and 2/3 of its energy.
TEST_F(OnSupports, ASlideEndsWhenTheDiscRolls) {
  ball.velocity = {6, 0};
  touch(level, {.friction = 0.1});
  plan();
  EXPECT_NEAR(path.horizon, 2, 1e-12);
  EXPECT_TRUE(near(path.at(2).velocity, {4, 0}));
  EXPECT_NEAR(path.at(2).value.lost, 6, 1e-12);
}

// The torque slows the disc by 2/3 resistance g.
TEST_F(OnSupports, RollingResistanceStopsADisc) {
  ball.velocity = {1, 0};
  ball.spin = -1;
  touch(level, {.friction = 1, .rolling_resistance = 0.03});
  plan();
  EXPECT_TRUE(near(path.acceleration(), {-0.2, 0}));
  EXPECT_NEAR(path.horizon, 5, 1e-12);
}

TEST_F(OnSupports, RollingResistanceAboveTheSlopesTangentHoldsADisc) {
  touch(slope(), {.friction = 1, .rolling_resistance = 0.76});
  plan();
  EXPECT_TRUE(mode.supports[0].locks);
  EXPECT_TRUE(path.still());
}

TEST_F(OnSupports, BothSidesOfAVeeBearTheSameLoad) {
  touch(slope(1));
  touch(slope(-1));
  plan();
  ASSERT_EQ(mode.count, 2U);
  EXPECT_TRUE(path.still());
  const Carrier at_rest{.turn = {1, 0}};
  const Forces forces = forces_in(mode, ball, field, {}, {at_rest, at_rest});
  for (const Forces::Reaction& side : forces.reactions)
    EXPECT_NEAR(side.normal_force.value(), 10 / (2 * 0.8), 1e-12);
}

TEST_F(OnSupports, ATrajectoryEndsAtTheEndOfItsFace) {
  ball.velocity = {2, 0};
  touch(Segment{{-1, -1}, {3, -1}});
  plan();
  EXPECT_NEAR(path.horizon, 1.5, 1e-12);
}

// From the top at the speed u it leaves where cos = (2 + u^2 / g R) / 3, with R = 5 for its centre.
TEST_F(OnSupports, ASmoothBallLeavesADomeWhereTheNormalForceEnds) {
  const Vec2 hub{0, -5};
  ball.velocity = {5, 0};
  for (int leg = 0; leg < 100; ++leg) {
    clear_touches();
    touch(Circle{hub, 4});
    plan();
    if (mode.count == 0) break;
    const Trajectory::Sample end = path.at(path.horizon);
    ball.position = end.value.position;
    ball.velocity = end.velocity;
  }
  EXPECT_EQ(mode.count, 0U);
  EXPECT_NEAR((ball.position - hub).y / 5, 2.5 / 3, 1e-11);
}

// v = g / k + (v0 - g / k) exp(-k t)
TEST_F(OnSupports, LinearDragIsExactToRoundingUpToTheHorizon) {
  ball.velocity = {3, 0};
  field.linear_drag = 2;
  plan();
  ASSERT_GT(path.horizon, 0.1);
  const double left = std::exp(-2 * path.horizon);
  const Trajectory::Sample end = path.at(path.horizon);
  EXPECT_TRUE(near(end.velocity, Vec2{0, -5} + Vec2{3, 5} * left, 1e-13));
  EXPECT_TRUE(
      near(end.value.position, Vec2{0, -5} * path.horizon + Vec2{3, 5} * ((1 - left) / 2), 1e-14));
}

TEST_F(OnSupports, ATableStopsABallAndThenHoldsItAgainstAWeakerPull) {
  field = {.table_deceleration = 2};
  ball.velocity = {3, 4};
  plan();
  EXPECT_NEAR(path.horizon, 2.5, 1e-12);
  EXPECT_TRUE(near(path.at(2.5).value.position, Vec2{0.6, 0.8} * 6.25));
  field.gravity = {1.9, 0};
  ball.velocity = {};
  plan();
  EXPECT_TRUE(path.still());
}

}  // namespace
}  // namespace carom::physics
