// A pile too large to be solved to rounding.
#include <map>

#include "scenes.hpp"

namespace carom::test {
namespace {

constexpr std::uint64_t count = 150;
constexpr double bedtime = 8;

double mean_height(const World& world) {
  double sum = 0;
  for (const BallState& state : states(world)) sum += state.position.y;
  return sum / static_cast<double>(world.balls().size());
}

class Pile : public testing::TestWithParam<double> {};

TEST_P(Pile, NeverGainsEnergyAndSleeps) {
  World world = make_world(pile(count, GetParam()));
  double lowest = world.energy().end;
  double gain = 0;
  double last_awake = 0;
  // About one look for each step, since the deepest overlaps are brief.
  follow(world, 4, 1000, [&] {
    const double energy = world.energy().end;
    gain = std::max(gain, energy - lowest);
    lowest = std::min(lowest, energy);
    if (!asleep(world)) last_awake = world.time();
  });
  run(world, bedtime);
  record("last awake", last_awake);
  expect_close("gain over weight times radius", gain / (count * g * radius), 0, 1e-9);
  EXPECT_TRUE(asleep(world));
  EXPECT_EQ(world.energy().from_walls, 0);
}

INSTANTIATE_TEST_SUITE_P(Friction, Pile, testing::Values(0.0, 0.3));

// Pictures place the other ball by an event's point and normal.
TEST(FallingPile, AnEventsPointLiesOnBothBalls) {
  World world = make_world(pile(50));
  std::map<EventKind, double> misses;
  while (world.time() < 2) {
    const Progress progress = world.advance_to(2, {.max_events = 1});
    for (const Event& event : progress.events) {
      const auto* other = std::get_if<BallId>(&event.other);
      if (other == nullptr) continue;
      const Vec2 center = event.point - event.normal * radius;
      double& miss = misses[event.kind];
      miss = std::max(miss, length(center - world.state(*other).position) / radius);
    }
  }
  ASSERT_FALSE(misses.empty());
  for (const auto& [kind, miss] : misses) {
    // A stepped impact comes up to a step early.
    expect_close(std::string(to_string(kind)), miss, 0, 1);
  }
}

TEST(SleepingPile, FallsWhenItsFloorGoes) {
  Scene scene = pile(count);
  // Smooth sides cannot hold an arch up.
  for (Wall& wall : scene.walls) wall.material.friction = wall.name == "floor" ? 0.3 : 0;
  World world = settled(scene, bedtime);
  const std::vector<BallState> before = states(world);
  const double height = mean_height(world);
  world.remove(world.walls()[0]);
  follow(world, bedtime + 0.5, 25);
  const double drop = g * 0.5 * 0.5 / 2;
  expect_close("share of drop", (height - mean_height(world)) / drop, 1, 0.02);
  const std::vector<BallState> after = states(world);
  for (std::size_t i = 0; i < after.size(); ++i) {
    EXPECT_NEAR(before[i].position.y - after[i].position.y, drop, radius) << i;
  }
}

TEST(SleepingPile, FallsWhenItsBottomRowGoes) {
  Scene scene = pile(count);
  for (Wall& wall : scene.walls) wall.material.friction = wall.name == "floor" ? 0.3 : 0;
  World world = settled(scene, bedtime);
  for (const BallId id : world.balls()) {
    if (world.state(id).position.y < 2.5 * radius) world.remove(id);
  }
  ASSERT_LT(world.balls().size(), count - 10);
  const std::vector<BallState> before = states(world);
  // The lowest ball left needs 0.17 to reach the floor.
  follow(world, bedtime + 0.15, 15);
  const std::vector<BallState> after = states(world);
  for (std::size_t i = 0; i < after.size(); ++i) {
    EXPECT_NEAR(before[i].position.y - after[i].position.y, g * 0.15 * 0.15 / 2, 0.2 * radius) << i;
  }
  follow(world, 2 * bedtime, 50);
  EXPECT_TRUE(asleep(world));
}

}  // namespace
}  // namespace carom::test
