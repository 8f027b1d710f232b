// What it costs to go one step off the plain case.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <string_view>

#include "benchmarks.hpp"
#include "carom/curves.hpp"
#include "carom/observables.hpp"
#include "engines.hpp"
#include "scenes.hpp"
#include "stopwatch.hpp"

namespace carom::bench {
namespace {

constexpr double pi = std::numbers::pi;

double seconds_per_impact(const Scene& scene) {
  World world = make_world(scene);
  const Stopwatch stopwatch;
  run_for(world, scene.until.value_or(0));
  return stopwatch.seconds() / static_cast<double>(world.impacts());
}

// Both ways cut the run into 100 calls, so that only the readings differ.
double seconds_per_observed_impact(const Scene& scene, bool reads) {
  World world = make_world(scene);
  const Stopwatch stopwatch;
  Gauge gauge(world);
  for (int k = 1; k <= 100; ++k) {
    world.advance_to(k * scene.until.value_or(0) / 100, {.events = false});
    if (reads) gauge.read(world);
  }
  return stopwatch.seconds() / static_cast<double>(world.impacts());
}

double seconds_per_ball(const Scene& scene) {
  const Stopwatch stopwatch;
  const World world = make_world(scene);
  return stopwatch.seconds() / static_cast<double>(world.balls().size());
}

void compare(std::string_view name, const Scene& scene, const Scene& plain,
             double (*measure)(const Scene&) = seconds_per_impact) {
  double cost = std::numeric_limits<double>::infinity();
  double plain_cost = cost;
  for (int round = 0; round < 3; ++round) {
    cost = std::min(cost, measure(scene));
    plain_cost = std::min(plain_cost, measure(plain));
  }
  fmt::print("  {:<17}{:.0f} ns beside {:.0f} ns: {:.2f} times as much\n", name, 1e9 * cost,
             1e9 * plain_cost, cost / plain_cost);
}

void compare_with_still_walls(std::string_view name, const Scene& scene) {
  Scene still = scene;
  for (Wall& wall : still.walls) wall.motion = {};
  compare(name, scene, still);
}

/// 100 balls that pass through one another, so that every impact is with a wall.
Scene swarm(double until) {
  return {.settings = {.ball_collisions = false},
          .until = until,
          .balls = {{.ball = {.radius = gas_radius},
                     .speed = 5,
                     .scatter = Scatter{100, {{-0.7, -0.7}, {0.7, 0.7}}}}}};
}

Scene turning_rings() {
  Scene scene = swarm(100);
  for (int ring = 1; ring <= 10; ++ring) {
    scene.walls.push_back({.shape = Arc{{}, 1 + 0.4 * ring, 0.5, 2 * pi},
                           .motion = {.rotate = Rotation{{}, ring % 2 == 0 ? 0.5 : -0.7}}});
  }
  scene.walls.push_back({.shape = Circle{{}, 5.5}});
  return scene;
}

Scene turning_polygon() {
  Polygon outline;
  for (int k = 0; k < 1'000; ++k) {
    outline.points.push_back(Vec2{std::cos(pi * k / 500), std::sin(pi * k / 500)} * 2.0);
  }
  Scene scene = swarm(200);
  scene.walls.push_back({.shape = outline, .motion = {.rotate = Rotation{{}, 0.5}}});
  return scene;
}

/// A table with seven lobes, drawn as 1,000 cubics.
Shape thousand_curves() {
  constexpr double step = 2 * pi / 1000;
  const auto at = [](int k, double thirds) {
    const Vec2 ray{std::cos(k * step), std::sin(k * step)};
    const double radius = 2 + 0.1 * std::cos(7 * k * step);
    const Vec2 rate = ray * (-0.7 * std::sin(7 * k * step)) + perp(ray) * radius;
    const Vec2 point = ray * radius + rate * (thirds * step / 3);
    return fmt::format(" {} {}", point.x, point.y);
  };
  std::string path = fmt::format("M{}", at(0, 0));
  for (int k = 0; k < 1000; ++k)
    path += fmt::format("C{}{}{}", at(k, 1), at(k + 1, -1), at(k + 1, 0));
  return make_outline(path + "Z");
}

void compare_with_a_circle(std::string_view name, const Shape& shape, double radius,
                           Vec2 gravity = {}) {
  Scene circle = swarm(1000);
  circle.settings.gravity = gravity;
  circle.balls[0].ball.radius = radius;
  Scene scene = circle;
  circle.walls = {{.shape = Circle{{}, 2}}};
  scene.walls = {{.shape = shape}};
  compare(name, scene, circle);
}

Scene keyframed_walls() {
  Scene scene = swarm(100);
  scene.walls.push_back({.shape = Box{{-6, -6}, {6, 6}}});
  const Path shuttle{.keys = {{.time = 0}, {.time = 1, .offset = {0.1, 0.1}}, {.time = 2}},
                     .repeat = true};
  for (int row = -5; row < 5; ++row) {
    for (int column = -5; column < 5; ++column) {
      const Vec2 left{column + 0.2, row + 0.5};
      scene.walls.push_back(
          {.shape = Segment{left, left + Vec2{0.5, 0}}, .motion = {.path = shuttle}});
    }
  }
  return scene;
}

/// 40,000 balls at random in a square, which is cut into `side` by `side` entries.
Scene scattered(int side) {
  const Box box = gas_box(40'000, thin_fraction);
  const double pitch = box.opposite.x / side;
  const auto count = static_cast<std::uint64_t>(40'000 / (side * side));
  Scene scene{.walls = {{.shape = box}}};
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      const Vec2 corner{column * pitch, row * pitch};
      scene.balls.push_back(
          {.ball = {.radius = gas_radius},
           .scatter = Scatter{count, {corner, corner + Vec2{pitch, pitch}}, Layout::random}});
    }
  }
  return scene;
}

}  // namespace

void cost_of_observables() {
  Scene scene = gas(10'000, dense_fraction);
  scene.settings.wrap = std::get<Box>(scene.walls.front().shape);
  scene.walls.clear();
  double with = std::numeric_limits<double>::infinity();
  double without = with;
  for (int round = 0; round < 5; ++round) {
    with = std::min(with, seconds_per_observed_impact(scene, true));
    without = std::min(without, seconds_per_observed_impact(scene, false));
  }
  fmt::print("  an impact: {:.0f} ns beside {:.0f} ns: {:.3f} times as much\n", 1e9 * with,
             1e9 * without, with / without);
}

void cost_of_other_flights() {
  const Scene plain = gas(2'000, dense_fraction);
  Scene drag = plain;
  drag.settings.linear_drag = 0.05;
  Scene table = plain;
  table.settings.table_deceleration = 0.02;
  Scene force = plain;
  for (double sign = 1; BallEntry & entry : force.balls) {
    entry.ball.force = {0.05 * sign, 0};
    sign = -sign;
  }
  compare("drag", drag, plain);
  compare("table", table, plain);
  compare("force", force, plain);
  Scene air = plain;
  air.settings.quadratic_drag = 0.01;
  compare("air", air, plain);
  Scene field = plain;
  field.settings.magnetic_field = 1;
  for (BallEntry& entry : field.balls) entry.ball.charge = 1;
  compare("magnetic field", field, plain);
  compare_with_still_walls("rings", turning_rings());
  compare_with_still_walls("1,000-gon", turning_polygon());
  compare_with_still_walls("keyframes", keyframed_walls());
  compare_with_a_circle("curves", thousand_curves(), gas_radius);
  compare_with_a_circle("curves, falling", thousand_curves(), gas_radius, {0, -10});
  compare_with_a_circle("curves, points", thousand_curves(), 0);
  compare_with_a_circle("ellipse", make_ellipse({{}, {2.5, 1.6}}), gas_radius);
  compare_with_a_circle("ellipse, points", make_ellipse({{}, {2.5, 1.6}}), 0);
  compare("count entries", scattered(50), scattered(1), seconds_per_ball);
}

}  // namespace carom::bench
