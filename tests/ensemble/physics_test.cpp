// Ensembles against published and derived values.

#include <cmath>
#include <numbers>

#include "runs.hpp"

namespace carom::test {
namespace {

using std::numbers::pi;

// --gtest_output shows the measured value.
void expect_near(double measured, double expected, double tolerance) {
  testing::Test::RecordProperty("measured", std::to_string(measured));
  EXPECT_NEAR(measured, expected, tolerance);
}

double mean_free_path(const Scene& scene) {
  FreePaths sum;
  for (const Row& row : rows_of(scene, {.free_paths = true})) {
    sum.count += row.free_paths.count;
    sum.length += row.free_paths.length;
  }
  return sum.length / static_cast<double>(sum.count);
}

double exponent_per_impact(const Scene& scene) {
  Stretch sum;
  for (const Row& row : rows_of(scene, {.stretch = true})) {
    sum.impacts += row.stretch.impacts;
    sum.log_growth += row.stretch.log_growth;
  }
  return sum.log_growth / static_cast<double>(sum.impacts);
}

Scene lorentz_gas(double radius, std::uint64_t count, std::uint64_t impacts) {
  Scene scene = sinai_table(count, impacts);
  scene.settings.wrap = Box{{0, 0}, {1, 1}};
  scene.walls = {{.shape = Circle{{0.5, 0.5}, radius}, .solid = true}};
  return scene;
}

// Santaló's formula: pi * area / perimeter.
TEST(FreePath, SinaiTable) {
  expect_near(mean_free_path(sinai_table(100, 1000)), pi * (1 - pi / 16) / (4 + pi / 2), 0.004);
}

TEST(FreePath, Stadium) {
  const Scene scene = toml(R"(
    ball = [{count = 1, layout = "random", region = [[-1, -1], [1, 1]], radius = 0, speed = 1}]
    wall = [{segment = [[-1, -1], [1, -1]]}, {segment = [[-1, 1], [1, 1]]},
            {arc = {center = [1, 0], radius = 1, from = "-90 deg", to = "90 deg"}},
            {arc = {center = [-1, 0], radius = 1, from = "90 deg", to = "270 deg"}}]
    ensemble = {count = 100, max_impacts = 1000})");
  expect_near(mean_free_path(scene), pi * (4 + pi) / (4 + 2 * pi), 0.02);
}

TEST(FreePath, CountsTheWayThroughAWrapBox) {
  expect_near(mean_free_path(lorentz_gas(0.25, 50, 1000)), pi * (1 - pi / 16) / (pi / 2), 0.04);
}

// After they meet, each ball goes 2 to its wall and 2 back.
TEST(FreePath, CountsBothBallsOfAPair) {
  const Scene scene = toml(R"(
    ball = [{position = [-1, 0], velocity = [1, 0], radius = 0.5},
            {position = [1, 0], velocity = [-1, 0], radius = 0.5}]
    wall = [{box = [[-3, -3], [3, 3]]}]
    ensemble = {count = 1, max_impacts = 4})");
  EXPECT_EQ(rows_of(scene, {.free_paths = true}).at(0).free_paths, (FreePaths{4, 8}));
}

// Dahlqvist, chao-dyn/9601007, for a small radius.
TEST(Stretch, LorentzGas) {
  constexpr double radius = 0.02;
  Scene scene = lorentz_gas(radius, 10, 400);
  scene.ensemble->record = {.skip = 5};
  expect_near(exponent_per_impact(scene), -2 * std::log(radius) - 0.1284, 0.1);
}

// Mirrors of radius 1 and 2 apart: the ray matrix has the trace 6, and the eigenvalue 3 + sqrt 8.
TEST(Stretch, OrbitBetweenTwoDiscs) {
  const Scene scene = toml(R"(
    ball = [{position = [0, 0], velocity = [1, 0], radius = 0}]
    wall = [{circle = {center = [2, 0], radius = 1}}, {circle = {center = [-2, 0], radius = 1}}]
    ensemble = {count = 1, max_impacts = 60, record = {skip = 20}})");
  expect_near(exponent_per_impact(scene), std::log(3 + std::sqrt(8)), 1e-5);
}

TEST(Stretch, AnEmptyBoxIsNotChaotic) {
  Scene scene = sinai_table(4, 2000);
  scene.walls.pop_back();
  expect_near(exponent_per_impact(scene), 0, 0.01);
}

constexpr double restitution = 0.5;
constexpr double least_gamma = pi * (1 - restitution) / (1 + restitution);

// With g = 1 and a period of 1. The ball starts close to the orbit of one bounce a cycle.
Scene vibrating_plate(double gamma) {
  const double amplitude = gamma / (4 * pi * pi);
  const double phase = std::acos(least_gamma / gamma);
  const Ball ball{
      .position = {0, amplitude * std::sin(phase) + 0.1001}, .velocity = {0, 0.5}, .radius = 0.1};
  const Wall plate{.name = "plate",
                   .shape = Line{{0, 0}, {1, 0}},
                   .material = {.restitution = restitution},
                   .motion = {.oscillate = Oscillation{{0, amplitude}, 2 * pi, phase}}};
  return {.settings = {.gravity = {0, -1}},
          .balls = {{ball}},
          .walls = {plate},
          .ensemble = Ensemble{.count = 1, .max_impacts = 2003, .record = Record{"plate", 2000}}};
}

TEST(VibratingPlate, FirstPeriodDoubling) {
  const double bound =
      std::hypot(least_gamma, 2 * (1 + restitution * restitution) / std::pow(1 + restitution, 2));

  const std::vector<Hit> below = rows_of(vibrating_plate(0.998 * bound)).at(0).hits;
  ASSERT_EQ(below.size(), 3U);
  EXPECT_EQ(below[0].number, 2000U);
  for (const Hit& hit : below) {
    EXPECT_NEAR(hit.phase.value(), std::acos(least_gamma / (0.998 * bound)), 1e-8);
  }

  const std::vector<Hit> above = rows_of(vibrating_plate(1.002 * bound)).at(0).hits;
  ASSERT_EQ(above.size(), 3U);
  EXPECT_GT(std::abs(above[1].phase.value() - above[0].phase.value()), 0.02);
  EXPECT_NEAR(above[2].time - above[0].time, 2, 1e-8);
}

// A drift along the plate neither grows nor dies, so a stable orbit gives 0.
TEST(VibratingPlate, AStableOrbitDoesNotStretch) {
  Scene scene = vibrating_plate(1.15);
  scene.ensemble = {.count = 1, .max_impacts = 400, .record = Record{.skip = 50}};
  expect_near(exponent_per_impact(scene), 0, 0.01);
}

}  // namespace
}  // namespace carom::test
