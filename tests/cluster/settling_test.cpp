// Small clusters against statics and closed forms.
#include "scenes.hpp"

namespace carom::test {
namespace {

/// The time in which gravity moves a ball by about its size.
constexpr double fall_time = 0.1;

TEST(Settling, ADroppedStackSleepsAtItsHeights) {
  for (const int count : {2, 5, 10}) {
    SCOPED_TRACE(count);
    World world = make_world(stack(count, 0.03));
    follow(world, 4);
    EXPECT_TRUE(asleep(world));
    const std::vector<BallState> all = states(world);
    for (std::size_t i = 0; i < all.size(); ++i) {
      const Vec2 wanted{0, radius * static_cast<double>(2 * i + 1)};
      expect_close("height", all[i].position, wanted, allowed_overlap * radius);
      EXPECT_EQ(all[i].velocity, Vec2{});
    }
  }
}

TEST(Settling, ASleepingStackCostsNothing) {
  World world = settled(stack(5, 0.03));
  const Vec2 top = states(world).back().position;
  const Progress progress = world.advance(1e6, {.max_work = 100});
  EXPECT_EQ(progress.stopped, Stop::until);
  EXPECT_TRUE(progress.events.empty());
  EXPECT_EQ(states(world).back().position, top);
}

// The force between two balls must point at the lower one's foot, 15 degrees off their normal.
// So the pyramid stands if friction is at least tan(15 degrees) = 0.268.
TEST(Settling, APyramidStandsWithEnoughFriction) {
  for (const double friction : {0.275, 1.0}) {
    SCOPED_TRACE(friction);
    const Scene scene = pyramid(friction);
    const std::vector<BallState> all = states(settled(scene));
    for (std::size_t i = 0; i < all.size(); ++i) {
      expect_close("creep", all[i].position, scene.balls[i].ball.position, 1e-6 * radius);
    }
  }
}

TEST(Settling, APyramidFallsSymmetricallyWithTooLittleFriction) {
  for (const double friction : {0.0, 0.1, 0.26}) {
    SCOPED_TRACE(friction);
    World world = make_world(pyramid(friction));
    double skew = 0;
    follow(world, 3, 300, [&] {
      const std::vector<BallState> all = states(world);
      const Vec2 mirrored{-all[1].position.x, all[1].position.y};
      skew = std::max({skew, length(all[0].position - mirrored), std::abs(all[2].position.x)});
    });
    expect_close("skew in radii " + std::to_string(friction), skew / radius, 0, 1e-6);
    EXPECT_NEAR(states(world)[2].position.y, radius, allowed_overlap * radius);
  }
}

// With the line of centres at an angle a from upright, the lower balls are at 2 r sin a and the
// top one 2 r cos a above them. They part when the lower ones stop gathering speed.
TEST(Settling, ASmoothPyramidFallsOnTime) {
  const auto turning = [](const Values& y) {
    const Real s = std::sin(y[0]);
    const Real c = std::cos(y[0]);
    return s * (g / (2 * radius) + c * y[1] * y[1]) / (1 + c * c);
  };
  const Solution parting = integrate(
      {0, {pi / 6, 0}},
      [&](const Values& y) {
        return Values{y[1], turning(y)};
      },
      [&](const Solution& now) {
        return turning(now.values) > std::tan(now.values[0]) * now.values[1] * now.values[1];
      });
  const double out = 2 * radius * std::cos(parting[0]) * parting[1];
  const double down = 2 * radius * std::sin(parting[0]) * parting[1];
  const double height = 2 * radius * std::cos(parting[0]);
  const double landing =
      static_cast<double>(parting.time) + (std::sqrt(down * down + 2 * g * height) - down) / g;

  World world = make_world(pyramid(0));
  const std::vector<Event> impacts = only(EventKind::impact, run(world, 1));
  ASSERT_FALSE(impacts.empty());
  EXPECT_EQ(impacts.back().ball, world.balls()[2]);
  expect_close("landing in fall times", impacts.back().time / fall_time, landing / fall_time, 0.1);
  expect_close("share of speed", states(world)[1].velocity.x / out, 1, 0.03);
}

// A disc rolls down behind a hoop and pushes it. They share the weight and the inertia.
TEST(Settling, ADiscPushesAHoopDownASlope) {
  constexpr double slope = 0.2;
  Scene scene = bare_floor();
  scene.settings.gravity = turned({0, -g}, slope);
  scene.walls[0].material.friction = 1;
  scene.balls = {{grain({0, radius}, 0)}, {grain({2 * radius, radius}, 0)}};
  scene.balls[1].ball.inertia_factor = 1;
  World world = make_world(scene);
  follow(world, 1);
  EXPECT_TRUE(world.stepped());
  const double acceleration = 2 * g * std::sin(slope) / (2 + disc + 1);
  const BallState rear = states(world)[0];
  expect_close("share of way", rear.position.x / (acceleration / 2), 1, 0.01);
  expect_close("share of speed", rear.velocity.x / acceleration, 1, 0.01);
  expect_close("slip", rear.spin * radius, -rear.velocity.x, 1e-6);
}

// Three balls collapse below a restitution of 7 - 4 sqrt(3) = 0.072, and twenty below about 0.7.
TEST(Settling, InelasticCollapseEndsAtTheCentreOfMassVelocity) {
  for (const auto& [count, restitution] : {std::pair(3, 0.02), std::pair(20, 0.2)}) {
    SCOPED_TRACE(count);
    World world;
    for (int i = 0; i < count; ++i) {
      Ball ball = grain({i * (2.3 + 0.01 * i) * radius, 0}, restitution);
      ball.velocity.x = i == 0 ? 2 : i == count - 1 ? -1 : 0;
      world.add(ball);
    }
    follow(world, 10);
    Vec2 momentum;
    for (const BallState& state : states(world)) {
      momentum += state.velocity;
      expect_close("velocity " + std::to_string(count), state.velocity, {1.0 / count, 0}, 1e-3);
    }
    expect_close("momentum", momentum, {1, 0});
  }
}

// Only the front ball is braked, so the rear one pushes it until both stop.
TEST(Settling, ABallThatPushesABrakedOneComesToRest) {
  Scene scene{.balls = {{grain({0, 0}, 0)}, {grain({2 * radius, 0}, 0)}}};
  for (BallEntry& entry : scene.balls) entry.ball.velocity = {1, 0};
  scene.balls[1].ball.table_deceleration = 1;
  World world = make_world(scene);
  follow(world, 4);
  EXPECT_TRUE(asleep(world));
  EXPECT_EQ(states(world)[0].velocity.x, 0);
}

class HeavyOnLight : public testing::TestWithParam<double> {};

TEST_P(HeavyOnLight, SettlesWithoutSinking) {
  for (const double gap : {0.0, 0.05}) {
    SCOPED_TRACE(gap);
    Scene scene = stack(2, gap);
    scene.balls[1].ball.mass = GetParam();
    World world = make_world(scene);
    follow(world, 3);
    EXPECT_TRUE(asleep(world));
    expect_column(world);
  }
}

INSTANTIATE_TEST_SUITE_P(MassRatio, HeavyOnLight, testing::Values(100, 10'000));

TEST(Settling, ABallThatNearlyFitsAChannelRunsToTheEnd) {
  for (const double play : {0.0, 1e-12, 1e-9, 1e-7, 1e-4}) {
    for (const double restitution : {0.5, 1.0}) {
      SCOPED_TRACE(testing::Message() << "play " << play << ", restitution " << restitution);
      Scene scene;
      add_sides(scene, radius * (1 + play));
      scene.balls = {{grain({}, restitution)}};
      scene.balls[0].ball.velocity = {0.3, 1};
      World world = make_world(scene);
      EXPECT_EQ(world.advance_to(1, {.events = false, .max_work = 100'000}).stopped, Stop::until);
      EXPECT_NEAR(states(world)[0].position.y, 1, 1e-9);
      EXPECT_LT(deepest_overlap(world), allowed_overlap);
      EXPECT_TRUE(balances(world.energy()));
    }
  }
}

}  // namespace
}  // namespace carom::test
