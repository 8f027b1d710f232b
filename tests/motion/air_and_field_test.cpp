// Quadratic drag, Magnus's lift and a magnetic field, against closed forms and Runge-Kutta.
#include <numbers>

#include "support/random.hpp"
#include "support/stage.hpp"

namespace carom::test {
namespace {

using std::numbers::pi;

BallState only_ball(const World& world) { return world.state(world.balls().front()); }

struct Phase {
  Vec2 position;
  Vec2 velocity;
};

Phase runge_kutta(const Settings& world, const Ball& ball, double time, int steps = 20'000) {
  const double turn = world.magnus * ball.spin - world.magnetic_field * ball.charge / ball.mass;
  const auto force = [&](Vec2 v) {
    return world.gravity + perp(v) * turn -
           v * (world.linear_drag + world.quadratic_drag * length(v)) -
           v * (world.table_deceleration / length(v));
  };
  const double h = time / steps;
  Phase now{ball.position, ball.velocity};
  for (int step = 0; step < steps; ++step) {
    const Vec2 a = force(now.velocity);
    const Vec2 b = force(now.velocity + a * (h / 2));
    const Vec2 c = force(now.velocity + b * (h / 2));
    const Vec2 d = force(now.velocity + c * h);
    now.position += (now.velocity + (a + b + c) * (h / 6)) * h;
    now.velocity += (a + (b + c) * 2.0 + d) * (h / 6);
  }
  return now;
}

// With the terminal speed u, it rises for u atan(v / u) / g, to ln(1 + v^2 / u^2) / 2 k.
TEST(QuadraticDrag, AThrowStraightUpPassesThroughRest) {
  constexpr double drag = 0.12;
  const double u = std::sqrt(g / drag);
  const double rise = u * std::atan(20 / u) / g;
  for (const double aside : {0.0, 1e-15, 1e-9, 1e-6}) {
    World world({.gravity = {0, -g}, .quadratic_drag = drag});
    world.add(Ball{.velocity = {aside, 20}, .radius = 0.02});
    run(world, rise + 2);
    const double fall = std::log(std::cosh(2 * g / u)) / drag;
    EXPECT_NEAR(only_ball(world).position.y, std::log1p(400 / (u * u)) / (2 * drag) - fall, 1e-10);
    EXPECT_NEAR(only_ball(world).velocity.y, -u * std::tanh(2 * g / u), 1e-10);
    EXPECT_FALSE(world.stepped());
    EXPECT_TRUE(balances(world.energy()));
  }
}

TEST(QuadraticDrag, ABaseballLandsWhereItsPublishedFlightDoes) {
  const double drag = 0.5 * 1.2 * 0.33 * pi * 0.0365 * 0.0365 / 0.145;
  World world({.gravity = {0, -9.8}, .quadratic_drag = drag});
  world.add(level_floor());
  world.add(Ball{.position = {0, 1}, .velocity = Vec2{1, 1} * (40 / std::sqrt(2.0))});
  EXPECT_NEAR(first_impact(world, 10).position.x, 99.31, 0.005);
}

// On the floor v' = -k v^2, or for a disc that rolls, 2 / 3 of that.
TEST(QuadraticDrag, SlowsABallOnAFloor) {
  for (const double friction : {0.0, 1.0}) {
    World world({.gravity = {0, -g}, .quadratic_drag = 0.3});
    world.add(level_floor({.friction = friction}));
    world.add(Ball{.position = {0, 0.1}, .velocity = {4, 0}, .radius = 0.1, .spin = -40});
    run(world, 50);
    const double rate = friction > 0 ? 0.2 : 0.3;
    EXPECT_NEAR(only_ball(world).position.x, std::log1p(rate * 4 * 50) / rate, 1e-9);
    EXPECT_TRUE(balances(world.energy()));
  }
}

TEST(QuadraticDrag, ABallGoesUpASlopeAndComesBack) {
  constexpr double drag = 0.5;
  constexpr double pull = 0.6 * g;
  const Vec2 up{0.8, 0.6};
  const double u = std::sqrt(pull / drag);
  World world({.gravity = {0, -g}, .quadratic_drag = drag});
  world.add(Wall{.shape = Line{{0, 0}, up}});
  world.add(Ball{.position = perp(up) * 0.1, .velocity = up * 5.0, .radius = 0.1});
  run(world, u * std::atan(5 / u) / pull + 1);
  EXPECT_TRUE(near(only_ball(world).velocity, up * (-u * std::tanh(pull / u)), 1e-9));
  EXPECT_FALSE(world.stepped());
}

TEST(Flights, AgreeWithRungeKuttaUnderAnyMixOfForces) {
  for (std::uint64_t seed = 0; seed < seed_count(40); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const auto maybe = [&](double most) {
      return random.chance(0.6) ? random.between(0, most) : 0;
    };
    const Settings settings{.gravity = {0, -maybe(3)},
                            .table_deceleration = seed % 4 == 0 ? 0.3 : 0,
                            .linear_drag = maybe(0.3),
                            .quadratic_drag = maybe(0.1),
                            .magnus = maybe(0.05),
                            .magnetic_field = maybe(3)};
    const Ball ball{.velocity = random.direction() * 9.0,
                    .radius = 0.1,
                    .mass = 2,
                    .spin = random.between(-30, 30),
                    .charge = random.between(-1, 1)};
    World world(settings);
    world.add(ball);
    run(world, 2);
    const Phase wanted = runge_kutta(settings, ball, 2);
    EXPECT_TRUE(near(only_ball(world).position, wanted.position, 1e-9));
    EXPECT_TRUE(near(only_ball(world).velocity, wanted.velocity, 1e-9));
    EXPECT_TRUE(balances(world.energy()));
    EXPECT_TRUE(balances(world.momentum(), 20));
  }
}

TEST(MagneticField, ABallSkipsAlongAWallAndKeepsItsSpeed) {
  World world({.magnetic_field = 2});
  world.add(level_floor());
  world.add(Ball{.position = {0, 0.1}, .velocity = {0, 1}, .radius = 0.1, .charge = 1});
  const std::vector<Event> events = run(world, 1000.25 * pi / 2);  // half circles of radius 1/2
  ASSERT_EQ(events.size(), 1000U);
  EXPECT_NEAR(events.back().position.x, 1000, 1e-7);
  EXPECT_NEAR(length(only_ball(world).velocity), 1, 1e-11);
}

TEST(MagneticField, PressesASlidingBallOnAWall) {
  World world({.magnetic_field = 2});
  world.add(level_floor({.friction = 0.1}));
  world.add(Ball{.velocity = {3, 0}, .charge = 1});  // a point, so v' = -friction q B v
  run(world, 4);
  EXPECT_NEAR(only_ball(world).velocity.x, 3 * std::exp(-0.8), 1e-9);
  EXPECT_FALSE(world.stepped());
}

TEST(MagneticField, AZoneTurnsABallBack) {
  World world;
  world.add(Zone{.region = Box{{1, -9}, {9, 9}}, .magnetic_field = 4});
  world.add(Ball{.velocity = {2, 0}, .radius = 0.1, .mass = 2, .charge = 1});
  run(world, 0.5 + pi / 2 + 1);
  EXPECT_TRUE(near(only_ball(world).position, {-1, -2}, 1e-10));
}

TEST(MagneticField, TwoOrbitsMeetOnTime) {
  World world({.magnetic_field = 1});
  world.add(Ball{.position = {-1, 0}, .velocity = {0, 1}, .radius = 0.1, .charge = 1});
  world.add(Ball{.position = {1, 0}, .velocity = {0, 1}, .radius = 0.1, .charge = -1});
  EXPECT_NEAR(first_impact(world, 9).time, std::acos(0.1), 1e-12);
}

TEST(MagneticField, AGasKeepsItsEnergyAndNoBallsOverlap) {
  World world({.magnetic_field = 3});
  world.add(Wall{.shape = Box{{0, 0}, {3, 3}}});
  Random random(1);
  for (int k = 0; k < 64; ++k) {
    const int row = k / 8;
    world.add(Ball{.position = Vec2{0.3 + 0.34 * (k % 8), 0.3 + 0.34 * row},
                   .velocity = random.direction(),
                   .radius = 0.1,
                   .charge = k % 2 == 0 ? 1.0 : -2.0});
  }
  for (int look = 1; look <= 200; ++look) {
    run(world, look * 0.1);
    ASSERT_LT(worst_overlap(world), 1e-9);
  }
  EXPECT_NEAR(world.energy().end, 32, 1e-9);
}

TEST(Clusters, APileComesToRestUnderAllTheForcesAndItsLedgersClose) {
  World world = pebbles_in_a_box(40);
  world.set_settings(
      {.gravity = {0, -g}, .quadratic_drag = 0.5, .magnus = 0.05, .magnetic_field = 3});
  for (const BallId id : world.balls()) {
    Ball ball = world.ball(id);
    ball.charge = 1;
    world.set(id, ball);
  }
  run(world, 40);
  EXPECT_TRUE(world.stepped());
  EXPECT_TRUE(all_asleep(world));
  EXPECT_TRUE(balances(world.energy()));
  EXPECT_TRUE(balances(world.momentum(), 40 * g * 40));
}

// Their forces cancel, so their momentum turns as that of one ball.
TEST(Clusters, AFieldTurnsTwoBallsThatPressTogether) {
  World world({.magnetic_field = 1});
  const Material dead{.restitution = 0, .friction = 0};
  world.add(Ball{.position = {-0.1, 0},
                 .velocity = {1, 0},
                 .radius = 0.1,
                 .material = dead,
                 .force = {50, 0},
                 .charge = 1});
  world.add(Ball{.position = {0.1, 0},
                 .velocity = {1, 0},
                 .radius = 0.1,
                 .material = dead,
                 .force = {-50, 0},
                 .charge = 1});
  run(world, 0.2);
  EXPECT_TRUE(world.stepped());
  EXPECT_TRUE(near(world.momentum().end / 2.0, {std::cos(0.2), -std::sin(0.2)}, 1e-3));
}

TEST(RestitutionFalloff, HoldsForPairsAndForSimultaneousImpacts) {
  const Material soft{.restitution = 0.9, .restitution_falloff = 0.25};
  World pair;
  pair.add(Ball{.position = {-2, 0}, .velocity = {8, 0}, .radius = 0.5, .material = soft});
  pair.add(Ball{.radius = 0.5});
  run(pair, 1);
  EXPECT_NEAR(only_ball(pair).velocity.x, 4 * (1 - 0.3), 1e-12);
  EXPECT_TRUE(balances(pair.energy()));

  World corner;
  corner.add(Wall{.shape = Box{{0, 0}, {99, 99}}, .material = soft});
  corner.add(Ball{.position = {8.5, 2.5}, .velocity = {-8, -2}, .radius = 0.5});
  run(corner, 2);
  EXPECT_TRUE(near(only_ball(corner).velocity, {8 * 0.3, 2 * 0.6}));
  EXPECT_TRUE(balances(corner.energy()));
}

}  // namespace
}  // namespace carom::test
