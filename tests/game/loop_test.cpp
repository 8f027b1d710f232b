// What a game loop does: drive, stop at events, ask, filter, and go on after a crush.
#include <gtest/gtest.h>

#include <numbers>

#include "carom/ensemble.hpp"
#include "carom/queries.hpp"
#include "support/assertions.hpp"

namespace carom::test {
namespace {

const Wall ground{.name = "ground", .shape = Line{{0, 0}, {1, 0}}};

TEST(Drive, APaddleHitsWithItsTrueSpeedAndThenHolds) {
  World world;
  const WallId paddle = world.add(Wall{.shape = Segment{{0, -1}, {0, 1}}});
  const BallId ball = world.add(Ball{.position = {1, 0}, .radius = 0.1});
  for (int frame = 1; frame <= 30; ++frame) {
    world.drive(paddle, {frame / 60.0, {frame * 0.05, 0}});
    world.advance_to(frame / 60.0);
  }
  world.advance_to(1);
  // It comes at 3 and meets the ball at 0.3, which leaves at twice that.
  EXPECT_TRUE(near(world.state(ball).position, {1 + 6 * 0.7, 0}, 1e-12));
  EXPECT_TRUE(near(world.pose(paddle).offset, {1.5, 0}, 1e-15));
  EXPECT_EQ(world.push_outs(), 0U);
  EXPECT_THROW(world.drive(paddle, {0.5}), Error);
}

TEST(Drive, AFlipperKeepsItsPivotAndMayBeRedirectedMidway) {
  World world;
  const WallId flipper = world.add(Wall{.shape = Segment{{2, 1}, {5, 1}}});
  const BallId ball = world.add(Ball{.position = {2, 3}});
  world.drive(flipper, {1, {}, 1}, Vec2{2, 1});
  world.advance_to(0.5);
  world.drive(flipper, {1, {}, 2});  // now at the rate 3, and the point is 2 from the pivot
  const Progress progress = world.advance_to(1);
  ASSERT_EQ(progress.events.size(), 1U);
  EXPECT_NEAR(progress.events[0].time, 0.5 + (std::numbers::pi / 2 - 0.5) / 3, 1e-12);
  EXPECT_TRUE(near(world.state(ball).velocity, {-12, 0}, 1e-11));
}

TEST(Drive, ALiftCarriesABallFrameByFrame) {
  World world({.gravity = {0, -10}});
  const WallId lift =
      world.add(Wall{.shape = Segment{{-1, 0}, {1, 0}}, .material = {.restitution = 0}});
  const BallId ball = world.add(Ball{.position = {0, 0.1}, .radius = 0.1});
  for (int frame = 1; frame <= 120; ++frame) {
    world.drive(lift, {frame / 60.0, {0, frame / 60.0}});
    world.advance_to(frame / 60.0);
  }
  EXPECT_TRUE(near(world.state(ball).position, {0, 2.1}, 1e-12));
  EXPECT_EQ(world.push_outs(), 0U);
}

TEST(NextEvent, ABounceCanBeRedirectedAtItsInstant) {
  World world;
  const WallId brick = world.add(Wall{.shape = Box{{2, -1}, {3, 1}}, .solid = true});
  const BallId ball = world.add(Ball{.velocity = {1, 0}, .radius = 0.5});
  EXPECT_EQ(world.advance_to(4, {.max_events = 1}).stopped, Stop::paused);
  EXPECT_EQ(world.time(), 1.5);
  world.remove(brick);
  world.set_velocity(ball, {2, 2});
  EXPECT_TRUE(world.advance_to(4).events.empty());
  EXPECT_TRUE(near(world.state(ball).position, {6.5, 5}, 1e-15));
}

TEST(Predict, FollowsTheNextBouncesAndLeavesTheWorld) {
  World world({.gravity = {0, -2}});
  world.add(ground);
  const BallId ball =
      world.add(Ball{.position = {0, 1}, .velocity = {1, 0}, .material = {.restitution = 0.5}});
  world.add(Ball{.position = {-5, 0.3}});
  const std::string before = world.snapshot();
  const Forecast forecast = predict(world, ball, {.duration = 100, .impacts = 3});
  ASSERT_EQ(forecast.path.size(), 4U);
  EXPECT_TRUE(near(forecast.path[1], {1, 0}, 1e-14));
  EXPECT_TRUE(near(forecast.path[2], {2, 0}, 1e-14));
  EXPECT_NEAR(forecast.time, 2.5, 1e-14);
  const Forecast sampled = predict(world, ball, {.duration = 0.75, .every = 0.5});
  ASSERT_EQ(sampled.path.size(), 3U);
  EXPECT_TRUE(near(sampled.path[1], {0.5, 0.75}, 1e-15));
  EXPECT_EQ(sampled.times, (std::vector{0.0, 0.5, 0.75}));
  EXPECT_TRUE(world.snapshot() == before);
  EXPECT_THROW(predict(world, ball, {.duration = -1}), Error);
}

TEST(Cast, FindsTheFirstBodyWhereItIsNow) {
  World world;
  const WallId door = world.add(Wall{.shape = Segment{{5, 0}, {9, 0}},
                                     .thickness = 1,
                                     .motion = {.rotate = Rotation{{5, 0}, std::numbers::pi / 2}}});
  const BallId aimed = world.add(Ball{.position = {0, 2}, .radius = 0.5});
  const BallId other = world.add(Ball{.position = {-4, 2.6}, .radius = 0.5, .layers = {2}});
  world.advance_to(1);
  Cast shot{.from = {0, 2}, .direction = {7, 0}, .radius = 0.5, .ignore = aimed};
  CastHit hit = cast(world, shot).value_or(CastHit{});
  EXPECT_EQ(hit.body, BodyId(door));
  EXPECT_NEAR(hit.distance, 4, 1e-14);
  EXPECT_TRUE(near(hit.point, {4.5, 2}, 1e-14));
  shot.direction = {-1, 0};
  hit = cast(world, shot).value_or(CastHit{});
  EXPECT_EQ(hit.body, BodyId(other));
  EXPECT_TRUE(near(hit.normal, {0.8, -0.6}, 1e-14));
  EXPECT_FALSE(
      cast(world,
           {.from = {0, 2}, .direction = {-1, 0}, .radius = 0.5, .distance = 3, .ignore = aimed}));
  shot.layers.collides_with = 1;
  EXPECT_FALSE(cast(world, shot));
  EXPECT_THROW(cast(world, {}), Error);
}

TEST(Cast, StartsInsideABodyOnlyWhenItHeadsFurtherIn) {
  World world;
  world.add(Ball{.radius = 1});
  EXPECT_EQ(cast(world, {.from = {1.2, 0}, .direction = {-1, 0}, .radius = 0.5})
                .value_or(CastHit{.distance = -1})
                .distance,
            0);
  EXPECT_FALSE(cast(world, {.from = {1.2, 0}, .direction = {1, 0}, .radius = 0.5}));
}

TEST(Layers, BothBodiesMustAgree) {
  for (const auto& [layers, meets] :
       {std::pair(Layers{2, 1}, true), {Layers{4, 1}, false}, {Layers{2, 2}, false}}) {
    World world;
    world.add(Wall{.shape = Box{{2, -1}, {3, 1}}, .solid = true, .layers = {1, 2}});
    world.add(Ball{.position = {2.5, 5}, .radius = 0.5, .layers = {1, 2}});
    for (const double y : {0.0, 5.0})
      world.add(Ball{.position = {0, y}, .velocity = {1, 0}, .radius = 0.5, .layers = layers});
    world.advance_to(2.5);
    world.add(ground);  // an edit must not push them out of what they are passing through
    world.remove(world.walls().back());
    world.advance_to(5);
    EXPECT_EQ(world.impacts(), meets ? 2U : 0U);
    EXPECT_EQ(world.push_outs(), 0U);
  }
}

TEST(Layers, TwoStacksStandInOnePlace) {
  World world({.gravity = {0, -10}});
  world.add(ground);
  for (std::uint32_t k = 0; k < 6; ++k) {
    const std::uint32_t own = 2U << (k % 2);
    world.add(Ball{.position = {0, 0.2 + 0.15 * k},
                   .radius = 0.1,
                   .material = {.restitution = 0.2},
                   .layers = {own, own | 1}});
  }
  world.advance_to(5);
  for (int k = 0; const BallId id : world.balls()) {
    const int row = k++ / 2;
    EXPECT_NEAR(world.state(id).position.y, 0.1 + 0.2 * row, 1e-3);
    EXPECT_EQ(world.state(id).status, Status::resting);
  }
}

TEST(Layers, HoldOnTheVectorPath) {
  const Scene scene{.until = 3,
                    .balls = {{.ball = {.position = {0, 1}, .velocity = {0, -1}}}},
                    .walls = {{.shape = ground.shape, .layers = {2, 2}}},
                    .ensemble = Ensemble{.count = 1}};
  run_ensemble(scene, [](const carom::Run& run) {
    EXPECT_TRUE(run.vectorised);
    EXPECT_EQ(run.position, (Vec2{0, -2}));
  });
}

World press(int balls, double restitution, OnCrush on_crush) {
  World world({.gravity = {0, -1}, .on_crush = on_crush});
  world.add(ground);
  world.add(Wall{.name = "press", .shape = Line{{1, 2}, {0, 2}}, .motion = {.velocity = {0, -1}}});
  for (int k = 0; k < balls; ++k)
    world.add(Ball{
        .position = {0, 0.25 + 0.5 * k}, .radius = 0.25, .material = {.restitution = restitution}});
  return world;
}

TEST(Crush, NamesItsBodiesAndEndsWithAnEdit) {
  World world = press(1, 1, OnCrush::stop);
  const Progress progress = world.advance_to(1.9);
  EXPECT_EQ(progress.crushed,
            (std::vector<BodyId>{world.balls()[0], world.walls()[0], world.walls()[1]}));
  EXPECT_EQ(World::restore(world.snapshot()).advance_to(1.9).crushed, progress.crushed);
  EXPECT_FALSE(world.find_zone("press"));
  EXPECT_EQ(world.find_ball("ball0"), world.balls()[0]);
  world.drive(world.find_wall("press").value(), {1.9, {0, -1}});
  EXPECT_EQ(world.advance_to(1.9).stopped, Stop::until);
}

TEST(Crush, MayAbsorbOneBallAfterAnother) {
  for (const double restitution : {0.0, 0.5, 1.0}) {
    World world = press(3, restitution, OnCrush::absorb);
    const Progress progress = world.advance_to(1.9);
    EXPECT_EQ(progress.stopped, Stop::until);
    std::vector<double> times;
    for (const Event& event : progress.events) {
      if (event.kind == EventKind::absorb) times.push_back(event.time);
    }
    ASSERT_EQ(times.size(), 3U) << restitution;
    for (std::size_t k = 0; k < 3; ++k)
      EXPECT_NEAR(times[k], 0.5 * static_cast<double>(k + 1), 0.02);
    EXPECT_TRUE(balances(world.energy()));
  }
}

}  // namespace
}  // namespace carom::test
