// Observables, walls that repeat with the periodic box, and growth that jams.
#include "carom/observables.hpp"

#include <gmock/gmock.h>

#include <numbers>

#include "carom/queries.hpp"
#include "carom/scene.hpp"
#include "support/stage.hpp"

namespace carom::test {
namespace {

constexpr AdvanceOptions silently{.events = false};

// They meet at time 1 with an impulse of 1 + e, and leave at e. Over 10, with e = 0.5, the mean of
// T is (1 + 9 / 4) / 10, and the virial is 1.5 times a diameter.
TEST(Gauge, GivesTheMeanPressureOfOneInelasticImpact) {
  World world({.wrap = Box{{-20, -5}, {20, 5}}});
  for (const double side : {-1, 1}) {
    world.add(Ball{.position = {1.5 * side, 0},
                   .velocity = {-side, 7},
                   .radius = 0.5,
                   .material = {.restitution = 0.5}});
  }
  Gauge gauge(world);
  world.advance(10, silently);
  const Observables seen = gauge.read(world);
  EXPECT_NEAR(seen.temperature, 0.25, 1e-13);
  EXPECT_NEAR(seen.kinetic_energy, 49.25, 1e-13);
  EXPECT_TRUE(near(seen.momentum, {0, 14}, 1e-13));
  EXPECT_NEAR(seen.mean_square_displacement, 3.5 * 3.5 + 70 * 70, 1e-9);
  EXPECT_EQ(seen.impacts, 1U);
  EXPECT_NEAR(seen.area_fraction.value_or(0), std::numbers::pi / 2 / 400, 1e-15);
  EXPECT_NEAR(seen.pressure.value_or(0), (2 * 0.325 + 1.5 / 20) / 400, 1e-15);
  EXPECT_FALSE(gauge.read(world).pressure);
  EXPECT_THROW(gauge.read(World()), Error);
}

// Three balls in a stack press with 2 g and g across a diameter, awake or asleep.
TEST(Gauge, CountsLastingContacts) {
  World world({.gravity = {0, -10}, .wrap = Box{{-2, -1}, {2, 9}}});
  world.add(Wall{.shape = Line{{0, 0}, {1, 0}}});
  for (const double y : {0.5, 1.5, 2.5})
    world.add(Ball{.position = {0, y}, .radius = 0.5, .material = {.restitution = 0}});
  Gauge gauge(world);
  for (const double time : {0.05, 100.0}) {
    world.advance_to(time, silently);
    EXPECT_NEAR(gauge.read(world).pressure.value_or(0), 30.0 / 2 / 40, 1e-3);
  }
}

TEST(Gauge, ReadsTheSameAcrossASnapshot) {
  World world = make_world(
      {.settings = {.wrap = Box{{0, 0}, {5, 5}}, .thermostat = Thermostat{2, 1}},
       .balls = {
           {.ball = {.radius = 0.3}, .scatter = Scatter{40, {{0, 0}, {5, 5}}}, .temperature = 1}}});
  Gauge gauge(world);
  Gauge other = gauge;
  world.advance_to(1, silently);
  World resumed = World::restore(world.snapshot());
  for (World* each : {&world, &resumed}) each->advance_to(3, silently);
  EXPECT_EQ(gauge.read(world).pressure, other.read(resumed).pressure);
}

// A gas that starts at rest is at the bath's temperature for all but 1% of the time. The bound is
// four standard errors.
TEST(Gauge, FollowsTheTemperatureWithinAnInterval) {
  const Box box{{0, 0}, {10, 10}};
  World world = make_world({.settings = {.wrap = box, .thermostat = Thermostat{3, 1}},
                            .balls = {{.ball = {.radius = 0}, .scatter = Scatter{100, box}}}});
  Gauge gauge(world);
  world.advance(100, silently);
  EXPECT_NEAR(gauge.read(world).pressure.value_or(0), 2.97, 0.17);
}

constexpr Box unit_cell{{0, 0}, {1, 1}};

// The reference has no wrap, and a real wall at each place of the lattice.
TEST(RepeatedWalls, ActAsALatticeOfWalls) {
  const auto walls_at = [](Vec2 at) {
    return std::array{
        Wall{.shape = Circle{at, 0.25}, .solid = true},
        Wall{.shape = Polygon{{at + Vec2{0.4, -0.1}, at + Vec2{0.7, 0.05}, at + Vec2{0.45, 0.15}}},
             .solid = true},
        Wall{.shape = Segment{at + Vec2{-0.1, 0.5}, at + Vec2{0.1, 0.55}},
             .motion = {.oscillate = Oscillation{{0.05, 0}, 3}}}};
  };
  World cell({.wrap = unit_cell, .wrap_walls = true});
  for (const Wall& wall : walls_at({3, -2})) cell.add(wall);
  World lattice;
  for (int k = 0; k < 81; ++k) {
    const int row = k / 9;
    for (const Wall& wall : walls_at({k % 9 - 4.0, row - 4.0})) lattice.add(wall);
  }
  std::uint64_t impacts = 0;
  for (int k = 0; k < 40; ++k) {
    const Ball ball{.position = {0.5, 0.5},
                    .velocity = {std::cos(k + 0.1), std::sin(k + 0.1)},
                    .radius = 0.02 * (k % 4)};
    World wrapped = cell;
    World open = lattice;
    const BallId id = wrapped.add(ball);
    open.add(ball);
    wrapped.advance_to(1);
    wrapped = World::restore(wrapped.snapshot());
    for (World* world : {&wrapped, &open}) world->advance_to(2.5);
    const BallState state = wrapped.state(id);
    const Vec2 laps{static_cast<double>(state.wraps[0]), static_cast<double>(state.wraps[1])};
    EXPECT_TRUE(near(state.position + laps, open.state(id).position, 1e-7)) << k;
    EXPECT_EQ(wrapped.impacts(), open.impacts()) << k;
    impacts += open.impacts();
  }
  EXPECT_GT(impacts, 100U);
}

TEST(RepeatedWalls, FollowTheSettingsAndAreSolid) {
  Settings settings{.wrap = unit_cell};
  World world(settings);
  const WallId peg = world.add(Wall{.shape = Circle{{0, 0}, 0.25}, .solid = true});
  const Cast ray{.from = {0.5, 0}, .direction = {1, 0}, .distance = 0.5};
  EXPECT_FALSE(cast(world, ray));
  settings.wrap_walls = true;
  world.set_settings(settings);
  EXPECT_NEAR(cast(world, ray).value_or(CastHit{}).distance, 0.25, 1e-14);
  const BallId ball = world.add(Ball{.position = {0.9, 0.9}, .radius = 0.05});
  world.advance(0);
  EXPECT_NEAR(length(world.state(ball).position - Vec2{1, 1}), 0.3, 1e-12);
  const BallId ghost =
      world.add(Ball{.position = {0.9, 0.1}, .radius = 0.05, .layers = {.collides_with = 2}});
  world.advance(0);
  EXPECT_EQ(world.state(ghost).position, (Vec2{0.9, 0.1}));
  world.drive(peg, {.time = 1, .offset = {-10, 0}});
  world.advance_to(2);
  EXPECT_GT(world.impacts(), 0U);
  EXPECT_THROW(world.add(Wall{.shape = Segment{{0, 0}, {1e6, 1e6}}}), Error);
  EXPECT_THROW(World({.wrap_walls = true}), Error);
}

TEST(RepeatedWalls, BearABallAcrossTheEdgeAndKeepScatteredBallsOut) {
  World world({.gravity = {0, -1}, .wrap = Box{{0, -1}, {1, 1}}, .wrap_walls = true});
  world.add(Wall{.shape = Segment{{0.3, 0}, {1.3, 0}}});
  const BallId ball = world.add(Ball{.position = {0.5, 0.1}, .velocity = {1, 0}, .radius = 0.1});
  world.advance_to(10.25);
  EXPECT_TRUE(near(world.state(ball).position, {0.75, 0.1}, 1e-12));
  EXPECT_EQ(world.impacts(), 0U);
  EXPECT_EQ(make_world({.settings = {.wrap = unit_cell, .wrap_walls = true},
                        .balls = {{.ball = {.radius = 0.02},
                                   .scatter = Scatter{100, unit_cell, Layout::random}}},
                        .walls = {{.shape = Circle{{0, 0}, 0.4}, .solid = true}}})
                .push_outs(),
            0U);
}

// Four discs in a square jam at a quarter of its side, where they cover pi / 4.
TEST(Jam, NamesItsCauseAndTheAreaFraction) {
  World world;
  world.add(Wall{.shape = unit_cell});
  for (const Vec2 place :
       {Vec2{0.26, 0.25}, Vec2{0.75, 0.24}, Vec2{0.25, 0.77}, Vec2{0.74, 0.75}}) {
    world.add(Ball{.position = place, .velocity = place, .radius = 0.2, .grow = Growth{0.4, 0.01}});
  }
  const Progress end = world.advance(100, silently);
  EXPECT_EQ(end.stopped, Stop::crushed);
  EXPECT_THAT(end.message, testing::ContainsRegex("jammed at the area fraction 0\\.7[678]"));
}

// The tight discs have a huge pressure, but it is not growth that gives it.
TEST(Jam, IsNotCalledForABallThatHasRoom) {
  World world;
  world.add(Wall{.shape = Box{{0, 0}, {3.003, 3.003}}});
  for (int k = 0; k < 9; ++k) {
    const int row = k / 3;
    world.add(Ball{.position = Vec2{k % 3 + 0.5, row + 0.5} * 1.001,
                   .velocity = {std::cos(k), std::sin(k)},
                   .radius = 0.5});
  }
  world.add(Ball{
      .position = {1.001, 1.001}, .velocity = {3, 2}, .radius = 0.1, .grow = Growth{0.2, 1e-4}});
  EXPECT_EQ(world.advance(2, silently).stopped, Stop::until);
}

// Opposite charges side by side press on each other, and go straight on.
TEST(Lift, TakesNoEnergyFromACluster) {
  for (const double restitution : {0, 1}) {
    World world({.magnetic_field = 1});
    for (const double side : {-1, 1}) {
      world.add(Ball{.position = {0, 0.1 * side},
                     .velocity = {1, 0},
                     .radius = 0.1,
                     .material = {restitution},
                     .charge = side});
    }
    world.advance(20, silently);
    EXPECT_TRUE(world.stepped());
    EXPECT_NEAR(world.energy().end, 1, 1e-6);
  }
}

}  // namespace
}  // namespace carom::test
