// Table deceleration and drag, with gravity and in zones.
#include "reference.hpp"

namespace carom::test {
namespace {

TEST(Resistance, CurvesABallOnATiltedTable) {
  World world(Settings{.gravity = {0, -3}, .table_deceleration = 2, .linear_drag = 0.25});
  const BallId ball = world.add(Ball{.velocity = {4, 3}, .radius = 0.1});
  const auto rates = [](const Values& y) {
    const Real brake = 2 / std::hypot(y[2], y[3]) + 0.25;
    return Values{y[2], y[3], -brake * y[2], -3 - brake * y[3]};
  };
  const Solution wanted = integrate({0, {0, 0, 4, 3}}, rates, until(3));
  run(world, 3);
  expect_close("position", world.state(ball).position, {wanted[0], wanted[1]});
  expect_close("velocity", world.state(ball).velocity, {wanted[2], wanted[3]});
}

// With deceleration d, the sum d |v| + gravity . v falls at the steady rate d^2 - gravity^2.
TEST(Resistance, StopsAndHoldsABallOnAGentleTilt) {
  World world(Settings{.gravity = {0, -1}, .table_deceleration = 2});
  const BallId ball = world.add(Ball{.velocity = {4, 3}, .radius = 0.1});
  const double stop = (2 * 5 - 3) / 3.0;
  run(world, stop - 1e-3);
  const Vec2 velocity = world.state(ball).velocity;
  expect_close("sum", 2 * length(velocity) - velocity.y, 3e-3);
  run(world, stop + 1e-6);
  const Vec2 place = world.state(ball).position;
  run(world, 100);
  EXPECT_EQ(world.state(ball).position, place);
  EXPECT_EQ(world.state(ball).status, Status::resting);
}

TEST(Resistance, ABallsOwnDragGivesATerminalVelocity) {
  World world(Settings{.gravity = {0, -g}, .linear_drag = 7});
  const BallId ball = world.add(Ball{.velocity = {4, 3}, .radius = 0.1, .linear_drag = 0.5});
  run(world, 6);
  const Vec2 terminal{0, -g / 0.5};
  const Vec2 excess = Vec2{4, 3} - terminal;
  expect_close("velocity", world.state(ball).velocity, terminal + excess * std::exp(-3));
  expect_close("position", world.state(ball).position,
               terminal * 6 + excess * (1 - std::exp(-3)) / 0.5);
}

TEST(Resistance, DragAndDecelerationStopABallTogether) {
  World world(Settings{.table_deceleration = 2, .linear_drag = 0.5});
  const BallId ball = world.add(Ball{.velocity = {3, 4}, .radius = 0.1});
  run(world, 10);
  const double stop = std::log(1 + 0.5 * 5 / 2) / 0.5;
  expect_close("position", world.state(ball).position, Vec2{0.6, 0.8} * (5 - 2 * stop) / 0.5);
  EXPECT_EQ(world.state(ball).velocity, Vec2{});
}

TEST(Resistance, SandTakesItsShareOfTheSpeed) {
  World world(Settings{.table_deceleration = 1});
  world.add(Zone{.region = Box{{2, -1}, {3, 1}}, .table_deceleration = 6});
  const BallId ball = world.add(Ball{.velocity = {5, 0}, .radius = 0.1});
  const std::vector<Event> exits = only(EventKind::leave, run(world, 10));
  ASSERT_EQ(exits.size(), 1U);
  expect_close("velocity", exits[0].velocity, {3, 0});  // 25 - 2 * 1 * 2 - 2 * 6 * 1 = 9
  expect_close("position", world.state(ball).position, {3 + 4.5, 0});
}

// It falls for 1, is thrown back in 0.5, and rises for 1.
TEST(Resistance, AZonesOwnGravityThrowsABallBack) {
  World world(Settings{.gravity = {0, -g}});
  world.add(Zone{.region = Box{{-50, -50}, {50, 0}}, .gravity = Vec2{2, 40}});
  const BallId ball = world.add(Ball{.position = {0, 5}, .radius = 0.1});
  run(world, 2.5);
  expect_close("position", world.state(ball).position, {0.25 + 1, 5});
  expect_close("velocity", world.state(ball).velocity, {1, 0});
}

}  // namespace
}  // namespace carom::test
