// Thermal starts, walls with a temperature, and the thermostat. Each bound on a mean is about four
// of its standard errors.
#include <numbers>

#include "carom/scene.hpp"
#include "support/stage.hpp"

namespace carom::test {
namespace {

Scene gas_in_a_box(std::uint64_t count, double temperature) {
  return {.balls = {{.ball = {.radius = 0.1, .mass = 3},
                     .scatter = Scatter{count, {{0, 0}, {5, 5}}},
                     .temperature = temperature}},
          .walls = {{.shape = Box{{0, 0}, {5, 5}}}}};
}

/// Of what `measure` gives for each ball, at each whole time from `first` to `last`.
template <class Measure>
double mean_over(World& world, int first, int last, const Measure& measure) {
  double sum = 0;
  for (int time = first; time <= last; ++time) {
    EXPECT_EQ(world.advance_to(time, {.events = false}).stopped, Stop::until);
    for (const BallId id : world.balls()) sum += std::invoke(measure, world.state(id));
  }
  return sum / (last - first + 1) / static_cast<double>(world.balls().size());
}

TEST(ThermalStart, HasExactlyItsTemperatureNoMomentumAndMaxwellsSpeeds) {
  Scene scene{.balls = {{.scatter = Scatter{4000, {{0, 0}, {22, 22}}, Layout::random},
                         .temperature = 2.5,
                         .radius_range = Vec2{0.02, 0.2},
                         .density = 7}}};
  const World world = make_world(scene);
  EXPECT_NEAR(world.energy().end, 2.5 * 3999, 1e-8);
  EXPECT_TRUE(near(world.momentum().end, {}, 1e-10));
  EXPECT_EQ(world.push_outs(), 0U);
  double radii = 0;
  double above_mean = 0;
  for (const BallId id : world.balls()) {
    const Ball ball = world.ball(id);
    EXPECT_DOUBLE_EQ(ball.mass, 7 * std::numbers::pi * ball.radius * ball.radius);
    radii += ball.radius / 4000;
    above_mean += world.state(id).kinetic_energy > 2.5 ? 1.0 / 4000 : 0;
  }
  EXPECT_NEAR(radii, 0.11, 0.0035);
  EXPECT_NEAR(above_mean, std::exp(-1.0), 0.03);  // energies are exponential
}

TEST(ThermalWall, SendsBallsOffWithTheSpeedsOfAGas) {
  World world({.gravity = {0, -1}});
  world.add(Wall{.shape = Line{{0, 0}, {1, 0}}, .motion = {.velocity = {5, 0}}, .temperature = 8});
  world.add(Ball{.position = {0, 0.5}, .radius = 0.5, .mass = 2, .material = {.restitution = 0}});
  const std::vector<Event> hits = only(EventKind::impact, run(world, 1e5));
  const auto count = static_cast<double>(hits.size());
  Vec2 mean;
  Vec2 square;
  for (const Event& hit : hits) {
    const Vec2 v = hit.velocity - Vec2{5, 0};
    mean += v / count;
    square += Vec2{v.x * v.x, v.y * v.y} / count;
    ASSERT_TRUE(near((hit.velocity - hit.velocity_before) * 2.0,
                     hit.normal * hit.impulse + perp(hit.normal) * hit.tangential_impulse, 1e-9));
  }
  EXPECT_TRUE(near(mean, {0, std::sqrt(2 * std::numbers::pi)}, 0.06));
  EXPECT_TRUE(near(square, {4, 8}, 0.25));
  EXPECT_TRUE(balances(world.energy()));
  EXPECT_NEAR(world.energy().lost, 0, 1e-9);
}

TEST(ThermalWall, AGasTakesItsTemperature) {
  Scene scene = gas_in_a_box(100, 0.1);
  scene.walls[0].temperature = 6;
  World world = make_world(scene);
  EXPECT_NEAR(mean_over(world, 100, 1100, &BallState::kinetic_energy), 6, 0.25);
  EXPECT_TRUE(balances(world.energy()));
  EXPECT_TRUE(balances(world.momentum(), 1e4));
}

TEST(ThermalWall, GivesTheBarometricLaw) {
  Scene scene = gas_in_a_box(200, 1);
  scene.settings = {.gravity = {0, -2}, .ball_collisions = false};
  scene.balls[0].ball.radius = 0;
  scene.walls = {{.shape = Line{{0, -1}, {1, -1}}, .temperature = 12}};
  World world = make_world(scene);
  const auto height = [](const BallState& ball) { return ball.position.y + 1; };
  EXPECT_NEAR(mean_over(world, 50, 1050, height), 12.0 / (3 * 2), 0.04);
}

TEST(ThermalWall, KeepsAPileFromSleepingAndItsLedgersClose) {
  World world = sleeping_pebbles(60);
  Wall box = world.wall(world.walls()[0]);
  box.temperature = 2;
  world.set(world.walls()[0], box);
  EXPECT_GT(mean_over(world, 41, 45, &BallState::kinetic_energy), 0.02);
  EXPECT_LT(worst_overlap(world), 0.011);
  EXPECT_TRUE(balances(world.energy()));
  EXPECT_TRUE(balances(world.momentum(), 60 * g * 45));
}

TEST(Thermostat, BringsAGasToItsTemperatureAtItsRate) {
  Scene scene = gas_in_a_box(20'000, 0);
  scene.settings = {.ball_collisions = false, .thermostat = Thermostat{4, 0.5}};
  scene.balls[0].ball.radius = 0;
  World world = make_world(scene);
  EXPECT_NEAR(mean_over(world, 2, 2, &BallState::kinetic_energy), 4 * (1 - std::exp(-1.0)), 0.11);
  EXPECT_NEAR(mean_over(world, 16, 20, &BallState::kinetic_energy), 4, 0.11);
  EXPECT_NEAR(world.energy().from_moves, world.energy().end, 1e-6);
}

TEST(Heat, GivesTheSameBitsHoweverTimeIsCutOrResumedAndOthersForAnotherSeed) {
  Scene scene = gas_in_a_box(60, 1);
  scene.settings = {.gravity = {0, -3}, .thermostat = Thermostat{0.2, 0.3}};
  scene.balls[0].ball.material.restitution = 0.3;
  scene.walls.push_back({.shape = Circle{{2.5, 0}, 0.2}, .temperature = 3});
  World whole = make_world(scene);
  World cut = whole;
  run(whole, 10);
  for (int k = 1; k <= 37; ++k) {
    run(cut, 10 * (k / 37.0));
    cut = World::restore(cut.snapshot());
  }
  ++scene.settings.seed;
  World other = make_world(scene);
  run(other, 10);
  for (const BallId id : whole.balls()) {
    EXPECT_EQ(cut.state(id).position, whole.state(id).position);
    EXPECT_NE(other.state(id).position, whole.state(id).position);
  }
  EXPECT_TRUE(whole.stepped());
}

}  // namespace
}  // namespace carom::test
