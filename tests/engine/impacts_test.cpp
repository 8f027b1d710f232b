// Single impacts with each kind of wall and between balls, against derived values.
#include <gtest/gtest.h>

#include <numbers>
#include <vector>

#include "carom/world.hpp"
#include "support/assertions.hpp"

namespace carom::test {
namespace {

constexpr Line ground{{0, 0}, {1, 0}};
constexpr Segment ledge{{-1, 0}, {1, 0}};
constexpr Arc dome{{}, 4, 0, std::numbers::pi};

struct Flight {
  BallState end;
  std::vector<Event> impacts;
};

Flight fly(const Wall& wall, const Ball& ball, double time, Vec2 gravity = {}) {
  World world({.gravity = gravity});
  world.add(wall);
  const BallId id = world.add(ball);
  const Progress progress = world.advance(time);
  EXPECT_EQ(progress.stopped, Stop::until) << progress.message;
  EXPECT_EQ(world.push_outs(), 0U);
  EXPECT_TRUE(balances(world.energy()));
  return {world.state(id), only(EventKind::impact, progress.events)};
}

void expect_one_impact(const Flight& flight, double time, Vec2 normal) {
  ASSERT_EQ(flight.impacts.size(), 1U);
  EXPECT_NEAR(flight.impacts[0].time, time, 1e-12);
  EXPECT_TRUE(near(flight.impacts[0].normal, normal));
}

TEST(WallImpact, FillsEveryFieldOfItsEvent) {
  const Flight flight = fly({.shape = ground, .motion = {.velocity = {0, 1}}},
                            {.position = {0, 4},
                             .velocity = {5, -2},
                             .radius = 1,
                             .mass = 2,
                             .material = {.restitution = 0.5}},
                            2);
  ASSERT_NO_FATAL_FAILURE(expect_one_impact(flight, 1, {0, 1}));
  const Event& event = flight.impacts[0];
  EXPECT_TRUE(near(event.position, {5, 2}));
  EXPECT_TRUE(near(event.point, {5, 1}));
  EXPECT_TRUE(near(event.velocity_before, {5, -2}));
  EXPECT_TRUE(near(event.velocity, {5, 2.5}));
  EXPECT_TRUE(near(event.other_velocity_before, {0, 1}));
  EXPECT_TRUE(near(event.other_velocity, {0, 1}));
  EXPECT_NEAR(event.impulse, 2 * 1.5 * 3, 1e-12);
}

TEST(WallImpact, OnAThickSolidBoxMeetsARoundCorner) {
  const Wall block{.shape = Box{{0, 0}, {5, -5}}, .thickness = 1, .solid = true};
  const Ball ball{.position = {-2.6, 0.8}, .velocity = {1, 0}, .radius = 0.5};
  expect_one_impact(fly(block, ball, 3), 2, {-0.6, 0.8});
}

TEST(Arcs, AreHitFromBothSides) {
  const Ball above{.position = {3, 6}, .velocity = {0, -1}, .radius = 1};
  expect_one_impact(fly({.shape = dome}, above, 3), 2, {0.6, 0.8});
  const Ball below{.position = {1.8, -6}, .velocity = {0, 1}, .radius = 1};  // through the gap
  expect_one_impact(fly({.shape = dome}, below, 9), 8.4, {-0.6, -0.8});
}

TEST(Arcs, HaveRoundEnds) {
  const Ball ball{.position = {4.6, -2.8}, .velocity = {0, 1}, .radius = 1};
  expect_one_impact(fly({.shape = dome}, ball, 3), 2, {0.6, -0.8});
}

TEST(Arcs, RunAnticlockwiseThroughZero) {
  const Wall wall{.shape = Arc{{}, 4, 5, 1}};
  expect_one_impact(fly(wall, {.velocity = {1, 0}, .radius = 1}, 20), 3, {-1, 0});
}

TEST(OneWay, LetsABallThatNeverClearedItFallBack) {
  // The centre rises from -1 to 0.25, less than a radius above the ledge.
  const Ball ball{.position = {0, -1}, .velocity = {0, 5}, .radius = 0.5};
  const Flight flight = fly({.shape = ledge, .one_way = true}, ball, 2, {0, -10});
  EXPECT_TRUE(flight.impacts.empty());
  EXPECT_TRUE(near(flight.end.position, {0, -11}));
}

TEST(OneWay, EndsActOnlyFromTheFront) {
  const Wall wall{.shape = ledge, .one_way = true};
  const Ball high{.position = {-3.6, 0.8}, .velocity = {1, 0}, .radius = 1};
  expect_one_impact(fly(wall, high, 9), 2, {-0.6, 0.8});
  const Ball low{.position = {-3.6, -0.8}, .velocity = {1, 0}, .radius = 1};
  EXPECT_TRUE(fly(wall, low, 9).impacts.empty());
}

TEST(OneWay, ALineIsPassedFromBehindAndThenHolds) {
  for (const double radius : {0.0, 0.5}) {
    // The lowest point of the ball is at -3.75 + 10 t - 5 t^2: zero at 0.5 and 1.5.
    const Ball ball{.position = {0, radius - 3.75}, .velocity = {0, 10}, .radius = radius};
    expect_one_impact(fly({.shape = ground, .one_way = true}, ball, 2, {0, -10}), 1.5, {0, 1});
  }
}

TEST(Points, ReverseAtAVertex) {
  const std::vector<Shape> shapes{Box{{-9, -9}, {2, 1}}, Box{{2, 1}, {9, 9}},
                                  Polyline{{{-3, 2}, {2, 1}, {3, -4}}},
                                  Polyline{{{3, 5}, {2, 1}, {7, 2}}}};
  for (const Shape& shape : shapes) {
    const Flight flight = fly({.shape = shape}, {.velocity = {2, 1}}, 2);
    EXPECT_TRUE(near(flight.end.velocity, {-2, -1}));
    EXPECT_TRUE(near(flight.end.position, {0, 0}));
  }
}

TEST(Points, GainNoSpinFromFriction) {
  const Ball point{.position = {0, 1}, .velocity = {3, -1}, .material = {.friction = 0.5}};
  const Flight flight = fly({.shape = ground}, point, 2);
  EXPECT_TRUE(near(flight.end.velocity, {3 - 0.5 * 2, 1}));
  EXPECT_EQ(flight.end.spin, 0);
}

TEST(Materials, AWallsValueWinsKeyByKey) {
  const Ball ball{.position = {0, 2},
                  .velocity = {10, -1},
                  .radius = 1,
                  .material = {.restitution = 0.5, .friction = 0.1}};
  const auto after = [&](const Material& material) {
    return fly({.shape = ground, .material = material}, ball, 2).end.velocity;
  };
  EXPECT_TRUE(near(after({}), {10 - 0.1 * 1.5, 0.5}));
  EXPECT_TRUE(near(after({.restitution = 1}), {10 - 0.1 * 2, 1}));
  EXPECT_TRUE(near(after({.friction = 0.4}), {10 - 0.4 * 1.5, 0.5}));
}

struct Parting {
  BallState left;
  BallState right;
  Energy energy;
};

/// `left` runs at speed 1 into `right`, which is at rest.
Parting meet(Ball left, Ball right, const Settings& settings = {}) {
  left.velocity = {1, 0};
  right.position = {left.radius + right.radius + 1, 0};
  World world(settings);
  const BallId first = world.add(left);
  const BallId second = world.add(right);
  const std::size_t events = world.advance(2).events.size();
  EXPECT_EQ(events, world.impacts());
  return {world.state(first), world.state(second), world.energy()};
}

TEST(Materials, TwoBallsUseTheSmallerOfThoseStated) {
  const auto parting_speed = [](const Material& left, const Material& right) {
    const Parting after = meet({.radius = 1, .material = left}, {.radius = 1, .material = right});
    return after.right.velocity.x - after.left.velocity.x;
  };
  EXPECT_NEAR(parting_speed({}, {}), 1, 1e-12);
  EXPECT_NEAR(parting_speed({}, {.restitution = 0.7}), 0.7, 1e-12);
  EXPECT_NEAR(parting_speed({.restitution = 0.4}, {.restitution = 0.7}), 0.4, 1e-12);
  EXPECT_NEAR(parting_speed({.restitution = 0.7}, {.restitution = 0.4}), 0.4, 1e-12);
}

TEST(TwoBalls, ShareMomentumByMass) {
  // The reduced mass is 3/4, so the impulse is 1.5 * 3/4 and the loss (1 - 0.25) * 3/8.
  const Parting after =
      meet({.radius = 1, .material = {.restitution = 0.5}}, {.radius = 2, .mass = 3});
  EXPECT_TRUE(near(after.left.velocity, {1 - 1.125, 0}));
  EXPECT_TRUE(near(after.right.velocity, {1.125 / 3, 0}));
  EXPECT_NEAR(after.energy.lost, 0.28125, 1e-12);
}

// The left rim slips upwards at 3. A tangential impulse j between discs of unit mass takes 6 j
// off the slip, and 2 j / radius off each spin. The normal impulse is 1.
TEST(TwoBalls, TradeSpinThroughFriction) {
  const std::vector<std::pair<Material, double>> impulses{
      {{.friction = 0.1}, 0.1},
      {{.friction = 5}, 3.0 / 6},
      {{.friction = 5, .tangential_restitution = 1}, 2 * 3.0 / 6}};
  for (const auto& [material, impulse] : impulses) {
    const Parting after = meet({.radius = 1, .spin = 3, .material = material}, {.radius = 2});
    EXPECT_TRUE(near(after.left.velocity, {0, -impulse}));
    EXPECT_TRUE(near(after.right.velocity, {1, impulse}));
    EXPECT_NEAR(after.left.spin, 3 - 2 * impulse, 1e-12);
    EXPECT_NEAR(after.right.spin, -impulse, 1e-12);
    EXPECT_TRUE(balances(after.energy));
  }
}

TEST(TwoBalls, APointHitsABallButNotAPoint) {
  EXPECT_TRUE(near(meet({}, {.radius = 1}).right.velocity, {1, 0}));
  EXPECT_TRUE(near(meet({}, {}).right.velocity, {0, 0}));
}

TEST(TwoBalls, PassWithoutBallCollisions) {
  const Parting after = meet({.radius = 1}, {.radius = 1}, {.ball_collisions = false});
  EXPECT_TRUE(near(after.left.position, {2, 0}));
  EXPECT_TRUE(near(after.right.position, {3, 0}));
}

TEST(TwoBalls, MeetFromFarAwayWhateverTheirSizes) {
  World world;
  const BallId mote = world.add(Ball{.position = {-1e6, 0}, .velocity = {1e3, 0}, .radius = 1e-3});
  const BallId moon = world.add(Ball{.radius = 1e3});
  world.advance(1e3);
  EXPECT_TRUE(near(world.state(mote).position, {-1e3 - 1e-3, 0}, 1e-8));
  EXPECT_TRUE(near(world.state(moon).velocity, {1e3, 0}, 1e-8));
}

// It bounces off the outside of a cup, falls in from above, and must then stay in.
TEST(Points, MeetTheOtherSideOfTheWallThatTheyLastHit) {
  World world({.gravity = {0, -10}});
  world.add(Wall{.shape = Arc{{0, 0}, 1, 3, 6.2}});
  const Vec2 rim{std::cos(3.02), std::sin(3.02)};
  const Vec2 away = Vec2{0.05, 1} * 8;
  const Vec2 toward = reflect(away, rim);
  const BallId ball = world.add(Ball{.position = rim - toward * 1e-4, .velocity = toward});
  world.set_settings({.gravity = {0, -10}, .max_impacts = 2});
  const Progress progress = world.advance(5);
  ASSERT_EQ(progress.events.size(), 2U);
  EXPECT_GT(dot(progress.events[0].normal, progress.events[0].position), 0);
  EXPECT_LT(dot(progress.events[1].normal, progress.events[1].position), 0);
  EXPECT_NEAR(length(world.state(ball).position), 1, 1e-12);
}

TEST(Points, ReverseOnTheSameVertexEachTime) {
  World world({.gravity = {0, -10}});
  world.add(Wall{.shape = Polyline{{{-1, -1}, {0, 0}, {2, -1}}}});
  const BallId ball = world.add(Ball{.position = {0, 5}});
  world.advance(6);  // a fall takes 1
  EXPECT_EQ(world.impacts(), 3U);
  EXPECT_NEAR(world.state(ball).position.y, 5, 1e-12);
}

}  // namespace
}  // namespace carom::test
