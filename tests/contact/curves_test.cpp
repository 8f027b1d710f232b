// Lasting contact on pegs, ends and the insides of circles.
#include "reference.hpp"

namespace carom::test {
namespace {

constexpr double radius = 0.2;

/// A disc rolls off the top of a curve that keeps its centre `reach` from the origin, slips, and
/// leaves. The values are the clockwise angle from the top, its rate, and the spin.
Solution roll_off(double reach, double speed, double friction) {
  const auto normal = [=](const Values& y) { return g * std::cos(y[0]) - reach * y[1] * y[1]; };
  const Solution slip = integrate(
      {0, {0, Real{speed} / reach, -Real{speed} / radius}},
      [=](const Values& y) {
        const Real along = g * std::sin(y[0]) / (1 + disc);
        return Values{y[1], along / reach, -along / radius};
      },
      [=](const Solution& now) {
        return disc * g * std::sin(now.values[0]) / (1 + disc) < friction * normal(now.values);
      });
  return integrate(
      slip,
      [=](const Values& y) {
        const Real rub = friction * normal(y);
        return Values{y[1], (g * std::sin(y[0]) - rub) / reach, -rub / (disc * radius)};
      },
      [=](const Solution& now) { return normal(now.values) > 0; });
}

void expect_release(World& world, const Solution& wanted, double reach, double delay) {
  const std::vector<Event> releases = only(EventKind::release, run(world, delay + 2));
  ASSERT_EQ(releases.size(), 1U);
  expect_close("instant", releases[0].time, delay + static_cast<double>(wanted.time));
  expect_close("position", releases[0].position, turned({0, reach}, -wanted[0]));
  expect_close("velocity", releases[0].velocity, turned({reach * wanted[1], 0}, -wanted[0]));
  expect_close("spin", releases[0].spin, wanted[2]);
  EXPECT_EQ(world.impacts(), 0U);
}

Ball rolling(Vec2 position, double speed) {
  return {.position = position, .velocity = {speed, 0}, .radius = radius, .spin = -speed / radius};
}

TEST(Curves, RollsOffAPegSlipsAndLeaves) {
  World world(Settings{.gravity = {0, -g}});
  world.add(Wall{.shape = Circle{{}, 1}, .material = {.friction = 0.5}});
  world.add(rolling({0, 1 + radius}, 0.5));
  expect_release(world, roll_off(1 + radius, 0.5, 0.5), 1 + radius, 0);
}

TEST(Curves, RollsRoundTheEndOfASegment) {
  World world(Settings{.gravity = {0, -g}});
  world.add(Wall{.shape = Segment{{-2, 0}, {0, 0}}, .material = {.friction = 0.8}});
  world.add(rolling({-1, radius}, 0.5));
  expect_release(world, roll_off(radius, 0.5, 0.8), radius, 2);
}

TEST(Curves, RollsRoundALoop) {
  World world(Settings{.gravity = {0, -g}});
  world.add(Wall{.shape = Circle{{}, 1 + radius}, .material = {.friction = 1}});
  const BallId ball = world.add(rolling({0, -1}, 8));
  const Solution wanted = integrate(
      {0, {0, 8}},
      [](const Values& y) {
        return Values{y[1], -g * std::sin(y[0]) / (1 + disc)};
      },
      until(3));
  ASSERT_GT(wanted[0], 6 * pi);
  EXPECT_TRUE(only(EventKind::release, run(world, 3)).empty());
  expect_close("position", world.state(ball).position, turned({0, -1}, wanted[0]));
  expect_close("spin", world.state(ball).spin, -wanted[1] / radius);
}

// At height y above the centre, v^2 = 36 - 2 g (1 + y), and the loop lets go when that is g y.
TEST(Curves, FallsFromALoopWhenTooSlow) {
  World world(Settings{.gravity = {0, -g}});
  world.add(Wall{.shape = Circle{{}, 1 + radius}});
  world.add(rolling({0, -1}, 6));
  const std::vector<Event> releases = only(EventKind::release, run(world, 1));
  ASSERT_EQ(releases.size(), 1U);
  const double y = (36 - 2 * g) / (3 * g);
  expect_close("position", releases[0].position, {std::sqrt(1 - y * y), y});
}

TEST(Curves, RollsInABowlWithAPendulumsPeriod) {
  World world(Settings{.gravity = {0, -g}});
  world.add(Wall{.shape = Arc{{}, 1 + radius, pi, 2 * pi}, .material = {.friction = 1}});
  const Vec2 start = turned({0, -1}, 1);
  const BallId ball = world.add(rolling(start, 0));
  const double quarter = std::sqrt((1 + disc) / g) * std::comp_ellint_1(std::sin(0.5));
  run(world, 401 * quarter);
  expect_close("position", world.state(ball).position, {0, -1}, 1e-10);
  expect_close("velocity", world.state(ball).velocity,
               {-std::sqrt(2 * g * (1 + start.y) / (1 + disc)), 0}, 1e-10);
  EXPECT_EQ(world.impacts(), 0U);
}

}  // namespace
}  // namespace carom::test
