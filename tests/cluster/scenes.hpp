// Stacks, pyramids and piles, and a run that checks what clusters promise at every look.
#pragma once

#include "carom/scene.hpp"
#include "contact/reference.hpp"
#include "support/outline.hpp"

namespace carom::test {

inline constexpr double radius = 0.1;
inline constexpr double allowed_overlap = 0.01;  ///< in radii

inline Ball grain(Vec2 position, double restitution = 0.3, double friction = 0) {
  return {.position = position,
          .radius = radius,
          .material = {.restitution = restitution, .friction = friction}};
}

/// The floor is the first wall of every scene here.
inline Scene bare_floor() {
  return {.settings = {.gravity = {0, -g}},
          .walls = {{.name = "floor", .shape = Line{{0, 0}, {1, 0}}}}};
}

/// A column, lowest ball first, with `gap` under each ball.
inline Scene stack(int count, double gap = 0) {
  Scene scene = bare_floor();
  for (int i = 0; i < count; ++i) {
    scene.balls.push_back({grain({0, radius + gap + i * (2 * radius + gap)})});
  }
  return scene;
}

/// Two side walls, with the space between them free.
inline void add_sides(Scene& scene, double half_width) {
  scene.walls.push_back({.name = "left", .shape = Line{{-half_width, 1}, {-half_width, 0}}});
  scene.walls.push_back({.name = "right", .shape = Line{{half_width, 0}, {half_width, 1}}});
}

/// Left, right and top, all touching.
inline Scene pyramid(double friction) {
  Scene scene = bare_floor();
  for (const Vec2 place : {Vec2{-1, 1}, Vec2{1, 1}, Vec2{0, 1 + std::numbers::sqrt3}}) {
    scene.balls.push_back({grain(place * radius, 0, friction)});
  }
  return scene;
}

/// Balls that fall into a bin.
inline Scene pile(std::uint64_t count, double friction = 0.3) {
  Scene scene = bare_floor();
  const double half_width = 0.125 * std::sqrt(static_cast<double>(count));
  add_sides(scene, half_width);
  const Box region{{-half_width, 0}, {half_width, 3 * half_width}};
  scene.balls.push_back({.ball = grain({}, 0.3, friction),
                         .scatter = Scatter{count, region, Layout::random},
                         .seed = 1});
  return scene;
}

inline std::vector<BallState> states(const World& world) {
  std::vector<BallState> all;
  for (const BallId id : world.balls()) all.push_back(world.state(id));
  return all;
}

inline std::size_t count_of(Status status, const World& world) {
  return static_cast<std::size_t>(std::ranges::count(states(world), status, &BallState::status));
}

inline testing::AssertionResult asleep(const World& world) {
  const std::size_t awake = count_of(Status::flying, world) + count_of(Status::touching, world);
  if (awake == 0) return testing::AssertionSuccess();
  return testing::AssertionFailure() << awake << " balls are awake at " << world.time();
}

/// In radii, for balls of one size and walls that do not turn.
inline double deepest_overlap(const World& world) {
  std::vector<Vec2> centers;
  for (const BallState& state : states(world)) {
    if (state.status != Status::absorbed) centers.push_back(state.position);
  }
  const double size = world.ball(world.balls().front()).radius;
  const std::optional<Box>& wrap = world.settings().wrap;
  double least = infinity;
  for (std::size_t i = 0; i < centers.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      least = std::min(least, length_squared(nearest_image(centers[i] - centers[j], wrap)));
    }
  }
  double depth = std::max(2 * size - std::sqrt(least), 0.0);
  for (const WallId id : world.walls()) {
    const std::vector<Piece> pieces = pieces_of(world.wall(id).shape);
    const Vec2 offset = world.pose(id).offset;
    for (const Vec2 center : centers) {
      depth = std::max(depth, size - distance_to(pieces, center - offset));
    }
  }
  return depth / size;
}

/// The figure goes to `--gtest_output=xml`.
inline void record(const std::string& what, double figure) {
  testing::Test::RecordProperty(what, testing::PrintToString(figure));
}

/// Advances to `time`, checking overlap and the ledger at even intervals, and then calling `look`.
template <class Look>
void follow(World& world, double time, int looks, const Look& look) {
  const double start = world.time();
  double deepest = 0;
  for (int i = 1; i <= looks; ++i) {
    const double next = i == looks ? time : start + (time - start) * i / looks;
    const Progress progress = world.advance_to(next, {.events = false});
    ASSERT_EQ(progress.stopped, Stop::until) << progress.message;
    ASSERT_TRUE(balances(world.energy())) << "at " << next;
    deepest = std::max(deepest, deepest_overlap(world));
    look();
  }
  record("overlap", deepest);
  EXPECT_LT(deepest, allowed_overlap);
}

inline void follow(World& world, double time, int looks = 200) {
  follow(world, time, looks, [] {});
}

/// Each contact under a ball of a column may take up its own overlap.
inline void expect_column(const World& world, double floor = 0) {
  double below = floor - radius;
  for (const BallState& state : states(world)) {
    EXPECT_NEAR(state.position.y - below, 2 * radius, allowed_overlap * radius)
        << "at " << world.time();
    below = state.position.y;
  }
}

/// A world that has been stepped, and sleeps at `time`.
inline World settled(const Scene& scene, double time = 3) {
  World world = make_world(scene);
  run(world, time);
  EXPECT_TRUE(world.stepped());
  EXPECT_TRUE(asleep(world));
  return world;
}

}  // namespace carom::test
