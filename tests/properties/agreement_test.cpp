// Two ways to the same outcome. Runs are short, since chaos soon magnifies rounding.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "all_pairs.hpp"
#include "families.hpp"
#include "support/assertions.hpp"
#include "support/transform.hpp"

namespace carom::test {
namespace {

constexpr double tolerance = 1e-6;

World after_first_impacts(Scene scene) {
  scene.settings.max_impacts = 20;
  World world = make_world(scene);
  world.advance_to(end_of(scene), {.events = false});
  return world;
}

/// `other` is `scene` mapped by `map`, or moving at `boost`.
void expect_same_outcome(const Scene& scene, const Scene& other, const Similarity& map,
                         Vec2 boost) {
  const World wanted = after_first_impacts(scene);
  const World got = after_first_impacts(other);
  ASSERT_EQ(got.impacts(), wanted.impacts());
  ASSERT_NEAR(got.time() / map.time, wanted.time(), tolerance);
  for (const BallId id : wanted.balls()) {
    SCOPED_TRACE(wanted.name(id));
    const Ball ball = wanted.ball(id);
    const BallState state = got.state(id);
    const Vec2 position = map.point_back(state.position) - boost * got.time();
    ASSERT_TRUE(near(position, ball.position, tolerance));
    ASSERT_TRUE(near(map.velocity_back(state.velocity) - boost, ball.velocity, tolerance));
    ASSERT_NEAR(state.spin * map.time * ball.radius, ball.spin * ball.radius, tolerance);
  }
}

TEST(Agreement, InAMovingFrame) {
  for_each_scene(30, [](const Scene& scene, std::uint64_t seed) {
    if (scene.settings.wrap || !scene.zones.empty()) return;
    const Vec2 boost = Random(~seed).in_square(10);
    expect_same_outcome(scene, boosted(scene, boost), {}, boost);
  });
}

TEST(Agreement, TurnedShiftedAndInOtherUnits) {
  for_each_scene(30, [](const Scene& scene, std::uint64_t seed) {
    Random random(~seed);
    const Similarity map{.turn = scene.settings.wrap ? Vec2{0, 1} : random.direction(),
                         .shift = random.in_square(20),
                         .length = std::pow(10, random.between(-6, 6)),
                         .time = std::pow(10, random.between(-6, 6))};
    expect_same_outcome(scene, transformed(scene, map), map, {});
  });
}

void expect_all_pairs_outcome(const Scene& scene, std::uint64_t /*seed*/) {
  World world = make_world(scene);
  const std::vector<BallId> ids = world.balls();
  const std::vector<Event> impacts =
      only(EventKind::impact, world.advance_to(end_of(scene)).events);
  ASSERT_GT(impacts.size(), 20U);
  AllPairs reference(scene);
  for (const Event& impact : impacts) {
    const AllPairs::Hit hit = reference.next(end_of(scene)).value_or(AllPairs::Hit{});
    ASSERT_NEAR(impact.time, hit.time, tolerance);
    const std::array pair{impact.ball, std::get<BallId>(impact.other)};
    ASSERT_TRUE(std::ranges::is_permutation(pair, std::array{ids[hit.first], ids[hit.second]}));
  }
  ASSERT_FALSE(reference.next(end_of(scene))) << "the engine missed an impact";
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const BallState state = world.state(ids[i]);
    const Ball& wanted = reference.balls()[i];
    const Vec2 error = nearest_image(state.position - wanted.position, scene.settings.wrap);
    ASSERT_TRUE(near(error, {}, tolerance));
    ASSERT_TRUE(near(state.velocity, wanted.velocity, tolerance));
  }
}

constexpr Features crowd{.balls = 200,
                         .largest_radius = 0.5,
                         .duration = 0.4,
                         .enclosure = false,
                         .obstacles = false,
                         .points = true};

TEST(Agreement, WithAllPairsInOpenSpace) {
  Features features = crowd;
  features.gravity = true;
  for_each_scene(features, 6, expect_all_pairs_outcome);
}

TEST(Agreement, WithAllPairsInAWrap) {
  Features features = crowd;
  features.wrap = true;
  for_each_scene(features, 6, expect_all_pairs_outcome);
  features.gravity = true;
  for_each_scene(features, 3, expect_all_pairs_outcome);
}

}  // namespace
}  // namespace carom::test
