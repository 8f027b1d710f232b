// Walls that slide, turn, shake and follow paths.
#include "reference.hpp"

namespace carom::test {
namespace {

constexpr double radius = 0.1;

TEST(Driven, AConveyorGivesADiscAThirdOfItsSpeed) {
  World world(Settings{.gravity = {0, -g}});
  world.add(Wall{.shape = Line{{0, 0}, {1, 0}},
                 .material = {.friction = 0.2},
                 .motion = {.velocity = {3, 0}}});
  const BallId ball = world.add(Ball{.position = {0, radius}, .radius = radius});
  run(world, 2);
  expect_close("position", world.state(ball).position, {0.25 + 1.5, radius});  // slips for 0.5
  expect_close("spin", world.state(ball).spin, 2 / radius);
  expect_close("work", world.energy().from_walls, 3);
}

// Along a bar that turns at rate 1, inertia * s'' = s.
void expect_carried(double friction, double inertia) {
  World world;
  world.add(Wall{.shape = Segment{{0, 0}, {50, 0}},
                 .material = {.friction = friction},
                 .motion = {.rotate = Rotation{.rate = 1}}});
  const BallId ball = world.add(Ball{.position = {1, radius},
                                     .velocity = {1 - radius, 1},
                                     .radius = radius,
                                     .spin = 1 - 1 / radius});
  run(world, 2);
  const double rate = 1 / std::sqrt(inertia);
  const double along = std::cosh(2 * rate) + std::sinh(2 * rate) / rate;
  const double speed = rate * std::sinh(2 * rate) + std::cosh(2 * rate);
  expect_close("position", world.state(ball).position, turned({along, radius}, 2));
  expect_close("velocity", world.state(ball).velocity, turned({speed - radius, along}, 2));
  EXPECT_EQ(world.impacts(), 0U);
}

TEST(Driven, ABallSlidesOutAlongATurningBar) { expect_carried(0, 1); }
TEST(Driven, ABallRollsOutAlongATurningBar) { expect_carried(2, 1 + disc); }

Motion combined_motion() {
  return {.velocity = {0.1, 0.2},
          .oscillate = Oscillation{{0.05, 0.2}, 7, 0.4},
          .rotate = Rotation{{-1, 0}, 0.3},
          .path = Path{.keys = {{}, {2, {0.6, 0.4}, 0.4}}, .pivot = {0.5, -1}}};
}

/// Where `combined_motion` has taken a point, before time 2.
Vec2 moved(Vec2 point, double t) {
  const Vec2 rotated = Vec2{-1, 0} + turned(point - Vec2{-1, 0}, 0.3 * t);
  return Vec2{0.5, -1} + turned(rotated - Vec2{0.5, -1}, 0.2 * t) + Vec2{0.4, 0.4} * t +
         Vec2{0.05, 0.2} * std::sin(7 * t + 0.4);
}

Vec2 velocity_of(Vec2 point, double t) {
  const Vec2 arm = turned(point - Vec2{-1, 0}, 0.3 * t);
  const Vec2 from_path_pivot = Vec2{-1, 0} + arm - Vec2{0.5, -1};
  return turned(perp(arm) * 0.3 + perp(from_path_pivot) * 0.2, 0.2 * t) + Vec2{0.4, 0.4} +
         Vec2{0.05, 0.2} * (7 * std::cos(7 * t + 0.4));
}

TEST(Driven, CombinedMotionsHitWithTheVelocityAtTheContactPoint) {
  World world;
  const WallId bar =
      world.add(Wall{.shape = Segment{{-4, 0}, {4, 0}}, .motion = combined_motion()});
  world.add(Ball{.position = {1, 2}, .velocity = {0, -1}, .radius = radius});
  const std::vector<Event> impacts = only(EventKind::impact, run(world, 1.5));
  expect_close("pose", world.pose(bar).apply({3, 1}), moved({3, 1}, 1.5));
  ASSERT_FALSE(impacts.empty());
  const auto seen_from_bar = [](double t) {
    return turned(Vec2{1, 2 - t} - moved({}, t), -0.5 * t);
  };
  const auto time =
      static_cast<double>(integrate(
                              {0, {0}}, [](const Values&) { return Values{0}; },
                              [&](const Solution& now) {
                                return seen_from_bar(static_cast<double>(now.time)).y > radius;
                              })
                              .time);
  const Vec2 wall_velocity = velocity_of({seen_from_bar(time).x, 0}, time);
  const Vec2 normal = turned({0, 1}, 0.5 * time);
  expect_close("instant", impacts[0].time, time);
  expect_close("wall_velocity", impacts[0].other_velocity_before, wall_velocity);
  expect_close("velocity", impacts[0].velocity,
               Vec2{0, -1} - normal * (2 * dot(Vec2{0, -1} - wall_velocity, normal)));
}

constexpr int phases = 200;
constexpr double fast = 5000;

/// How far the first impact is from the angle `wanted` of the paddle's cycle.
double miss(const Wall& paddle, const Ball& ball, double wanted) {
  World world;
  world.add(paddle);
  world.add(ball);
  const std::vector<Event> impacts = only(EventKind::impact, run(world, 1));
  return impacts.empty() ? 2 * pi : std::abs(impacts[0].time * fast - wanted);
}

TEST(Driven, AThinFastBladeIsNeverMissed) {
  const Wall blade{.shape = Segment{{0, 0}, {1, 0}}, .motion = {.rotate = Rotation{.rate = fast}}};
  double worst = 0;
  for (int i = 0; i < phases; ++i) {
    const double angle = 2 * pi * (i + 0.5) / phases;
    const Ball ball{.position = turned({0.9, 0}, angle), .radius = 1e-4};
    worst = std::max(worst, miss(blade, ball, angle - std::asin(1e-4 / 0.9)));
  }
  expect_close("angle", worst, 0);
}

TEST(Driven, AFastPaddleThatBarelyReachesIsNeverMissed) {
  const double reach = 1 - 1e-6;
  double worst = 0;
  for (int i = 0; i < phases; ++i) {
    const double phase = pi / 2 - 2 * pi * (i + 0.5) / phases;
    const Wall paddle{.shape = Segment{{0, -1}, {0, 1}},
                      .motion = {.oscillate = Oscillation{{1, 0}, fast, phase}}};
    const Ball ball{.position = {reach + radius, 0}, .radius = radius};
    worst = std::max(worst, miss(paddle, ball, std::asin(reach) - phase));
  }
  expect_close("angle", worst, 0);
}

}  // namespace
}  // namespace carom::test
