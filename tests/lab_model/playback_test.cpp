// The timeline, its edits and its paths, and the two ghosts.
#include <gtest/gtest.h>

#include "model/ghosts.hpp"
#include "model/playback.hpp"
#include "support/assertions.hpp"

namespace carom::lab {
namespace {

using test::near;

constexpr Budget ample = Budget::max();

// A ball that falls for 1 and meets the floor at 10.
World drop(double restitution, double across = 0) {
  World world({.gravity = {0, -10}});
  world.add(Wall{.shape = Line{{0, 0}, {1, 0}}});
  world.add(Ball{.position = {0, 6},
                 .velocity = {across, 0},
                 .radius = 1,
                 .material = {.restitution = restitution}});
  return world;
}

BallState first_ball(const Playback& playback) {
  return playback.world().state(playback.world().balls().front());
}

TEST(Playback, ScrubsBackToTheSameBitsThroughEdits) {
  Playback playback(make_world(
      {.balls = {{.ball = {.radius = 0.1}, .speed = 1, .scatter = Scatter{200, {{0, 0}, {5, 5}}}}},
       .walls = {{.shape = Box{{0, 0}, {5, 5}}}}}));
  ASSERT_TRUE(playback.seek(20, ample));
  playback.add(Wall{.shape = Circle{{2.5, 2.5}, 0.2}, .solid = true});
  ASSERT_TRUE(playback.seek(60, ample));
  const BallState late = first_ball(playback);
  const double last_event = playback.events().back().event.time;
  ASSERT_TRUE(playback.seek(5, ample));
  EXPECT_EQ(playback.world().walls().size(), 1U);
  EXPECT_LE(playback.events().back().event.time, 5);
  EXPECT_EQ(playback.furthest(), 60);
  while (!playback.seek(60, Budget(0))) {
  }
  EXPECT_EQ(first_ball(playback).position, late.position);
  EXPECT_EQ(playback.events().back().event.time, last_event);
}

TEST(Playback, FindsTheNextImpactOrStaysPut) {
  Playback playback(drop(0.5));
  EXPECT_EQ(playback.seek_next_impact(0.9, ample), Playback::Search::none);
  EXPECT_EQ(playback.time(), 0);
  EXPECT_EQ(playback.seek_next_impact(1.5, ample), Playback::Search::found);
  EXPECT_NEAR(playback.time(), 1, 1e-12);
  EXPECT_EQ(playback.seek_next_impact(100, ample), Playback::Search::found);
  EXPECT_NEAR(playback.time(), 2, 1e-12);
}

TEST(Playback, ADraggedWallHitsWithItsSpeedAndThenStops) {
  World world;
  const Wall bat{.shape = Segment{{2, -1}, {2, 1}}};
  const WallId id = world.add(bat);
  world.add(Ball{.velocity = {2, 0}, .radius = 0.5});
  Playback playback(world);
  const Wall moved = playback.drag(id, bat, {-2, 0}, 0.25);
  ASSERT_TRUE(playback.seek(1, ample));
  EXPECT_TRUE(near(first_ball(playback).velocity, {-18, 0}, 1e-12));
  EXPECT_EQ(moved.shape, Shape(Segment{{0, -1}, {0, 1}}));
  EXPECT_EQ(playback.world().pose(id).offset, Vec2{});
}

TEST(Playback, PathsLieOnTheParabola) {
  Playback playback(drop(1, 2));
  const auto expect_parabola = [](const std::vector<BallPath>& paths) {
    ASSERT_GT(paths.at(0).stretches.at(0).size(), 5U);
    for (const Vec2 point : paths[0].stretches[0]) {
      const double time = std::min(point.x, 4 - point.x) / 2;
      EXPECT_NEAR(point.y, 6 - 5 * time * time, 1e-9);
    }
  };
  expect_parabola(playback.predict(2, 1, ample));
  EXPECT_EQ(playback.time(), 0);
  playback.seek(2, ample);
  expect_parabola(playback.trails(2, 1));
}

TEST(Ghosts, TheShortcutAlsoScalesTheSpeedAlongTheWall) {
  World world = drop(0.5, 4);
  Ghosts ghosts(world, world.balls()[0], {.step = 0.125});
  world.advance_to(1.5);
  ASSERT_TRUE(ghosts.follow(world, ample));
  EXPECT_TRUE(near(ghosts.shortcut().velocity, {2, 0}, 1e-12));
  EXPECT_NEAR(ghosts.energies().back().exact - ghosts.energies().back().shortcut, (16 - 4) / 2.0,
              1e-12);
}

// With steps of 1/2 the centre goes 6, 3.5, -1.5; the third frame puts it at 1 and turns -10 to 10.
TEST(Ghosts, TheFrameMethodFollowsItsRecipeWithEitherCorrection) {
  for (const Correction correction : {Correction::push, Correction::project}) {
    World world = drop(1);
    const World start = world;
    Ghosts ghosts(world, world.balls()[0], {.step = 0.5, .correction = correction});
    world.advance_to(1.5);
    ASSERT_TRUE(ghosts.follow(world, ample));
    EXPECT_TRUE(near(ghosts.frames().position, {0, 3.5}, 1e-12));
    EXPECT_TRUE(near(ghosts.frames().velocity, {0, 5}, 1e-12));
    ASSERT_TRUE(ghosts.follow(start, ample));
    EXPECT_EQ(ghosts.frames().position, (Vec2{0, 6}));
  }
}

TEST(Ghosts, TheClassicFormTurnsBackABallThatIsLeaving) {
  World world;
  const BallId ball = world.add(Ball{.position = {0, 0.5}, .velocity = {0, 1}, .radius = 1});
  Ghosts classic(world, ball, {});
  Ghosts careful(world, ball, {.only_if_approaching = true});
  world.add(Wall{.shape = Line{{0, 0}, {1, 0}}});
  classic.take_walls(world);
  careful.take_walls(world);
  EXPECT_EQ(classic.frames().velocity, (Vec2{0, -1}));
  EXPECT_EQ(careful.frames().velocity, (Vec2{0, 1}));
}

}  // namespace
}  // namespace carom::lab
