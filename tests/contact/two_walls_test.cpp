// A ball that touches two walls at once.
#include "reference.hpp"

namespace carom::test {
namespace {

constexpr double radius = 0.25;
constexpr double mu = 0.3;

void expect_spin_down(World& world, Vec2 place, double spin, double normal_forces) {
  const BallId ball = world.add(
      Ball{.position = place, .radius = radius, .spin = spin, .material = {.friction = mu}});
  const double stop = std::abs(spin) * disc * radius / (mu * normal_forces);
  run(world, stop / 2);
  expect_close("spin", world.state(ball).spin, spin / 2);
  run(world, 2 * stop);
  expect_close("position", world.state(ball).position, place);
  EXPECT_EQ(world.state(ball).spin, 0);
  EXPECT_EQ(world.state(ball).status, Status::resting);
}

TEST(TwoWalls, SpinDiesInAVee) {
  const double slope = 0.7;
  World world(Settings{.gravity = {0, -g}});
  world.add(Wall{.shape = Polyline{{turned({-2, 0}, -slope), {}, turned({2, 0}, slope)}}});
  expect_spin_down(world, {0, radius / std::cos(slope)}, 30, g / (std::cos(slope) * (1 + mu * mu)));
}

// The floor drives the ball into the wall, whose friction takes some of the weight.
TEST(TwoWalls, SpinDiesInACorner) {
  World world(Settings{.gravity = {0, -g}});
  world.add(Wall{.shape = Box{{0, 0}, {5, 5}}});
  expect_spin_down(world, {radius, radius}, 30, g * (1 + mu) / (1 + mu * mu));
}

BallId push_along_floor(World& world, double piston_friction) {
  world.add(Wall{.shape = Line{{0, 0}, {1, 0}}, .material = {.friction = mu}});
  world.add(Wall{.shape = Line{{0, 1}, {0, 0}},
                 .material = {.friction = piston_friction},
                 .motion = {.velocity = {2, 0}}});
  return world.add(Ball{.position = {radius, radius}, .velocity = {2, 0}, .radius = radius});
}

TEST(TwoWalls, ASmoothPistonPushesABallUntilItRolls) {
  World world(Settings{.gravity = {0, -g}});
  const BallId ball = push_along_floor(world, 0);
  run(world, 3);
  expect_close("position", world.state(ball).position, {radius + 6, radius});
  expect_close("spin", world.state(ball).spin, -2 / radius);
  expect_close("work", world.energy().from_walls, disc * 2 * 2);
}

// The piston's friction presses the ball down, and resists the spin that the floor gives.
TEST(TwoWalls, ARoughPistonSlowsTheSpinUp) {
  World world(Settings{.gravity = {0, -g}});
  const BallId ball = push_along_floor(world, 0.5);
  const double push = mu * g / (1 - mu * 0.5);
  run(world, 0.25);
  expect_close("spin", world.state(ball).spin, -0.25 * push * (1 - 0.5) / (disc * radius));
  expect_close("work", world.energy().from_walls, push * 2 * 0.25);
}

}  // namespace
}  // namespace carom::test
