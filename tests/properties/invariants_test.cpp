// What holds at every moment of every run.
#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <utility>

#include "families.hpp"
#include "support/assertions.hpp"
#include "support/watcher.hpp"

namespace carom::test {
namespace {

/// Sums over the balls, from their states alone.
struct Totals {
  double energy = 0;
  double energy_scale = 0;
  double mass = 0;
  Vec2 momentum{};
  double angular_momentum = 0;
};

Totals totals_of(const World& world) {
  Totals sum;
  for (const BallId id : world.balls()) {
    if (world.state(id).status == Status::absorbed) continue;
    const Ball ball = world.ball(id);
    const double inertia = ball.inertia_factor * ball.mass * ball.radius * ball.radius;
    const double kinetic =
        (ball.mass * length_squared(ball.velocity) + inertia * ball.spin * ball.spin) / 2;
    const double potential = -ball.mass * dot(world.settings().gravity, ball.position);
    sum.energy += kinetic + potential;
    sum.energy_scale += kinetic + std::abs(potential);
    sum.mass += ball.mass;
    sum.momentum += ball.velocity * ball.mass;
    sum.angular_momentum += ball.mass * cross(ball.position, ball.velocity) + inertia * ball.spin;
  }
  return sum;
}

void watch_run(const Scene& scene, std::uint64_t /*seed*/) {
  constexpr int looks = 200;
  World world = make_world(scene);
  Watcher watcher(world, 1e-10);
  ASSERT_EQ(watcher.look(), "");
  for (int look = 1; look <= looks;) {
    const Progress progress = world.advance_to(end_of(scene) * look / looks, {.max_events = 1});
    ASSERT_EQ(watcher.look(), "");
    ASSERT_EQ(world.push_outs(), 0U) << "at time " << world.time();
    if (progress.stopped == Stop::paused) continue;
    if (progress.stopped == Stop::max_impacts) return;
    if (progress.stopped == Stop::crushed && watcher.sees_a_squeeze()) return;
    ASSERT_EQ(progress.stopped, Stop::until) << progress.message;
    ++look;
  }
}

TEST(Invariants, NoBallOverlapsOrPassesAWall) { for_each_scene(15, watch_run); }

TEST(Invariants, TheLedgerBalances) {
  for_each_scene(30, [](const Scene& scene, std::uint64_t) {
    World world = make_world(scene);
    const Totals before = totals_of(world);
    world.advance_to(end_of(scene), {.events = false});
    const Totals after = totals_of(world);
    const Energy ledger = world.energy();
    const double rounding = 1e-11 * (before.energy_scale + after.energy_scale);
    EXPECT_NEAR(ledger.start, before.energy, rounding);
    EXPECT_NEAR(ledger.end, after.energy, rounding);
    EXPECT_NEAR(before.energy + ledger.from_walls + ledger.from_moves - ledger.lost, after.energy,
                rounding);
  });
}

TEST(Invariants, ElasticBallsAmongFixedWallsKeepTheirEnergy) {
  const Features features{.gravity = true, .points = true, .one_way = true};
  for_each_scene(features, 60, [](const Scene& scene, std::uint64_t) {
    World world = make_world(scene);
    const Totals before = totals_of(world);
    world.advance_to(end_of(scene));
    const double rounding = 1e-12 * before.energy_scale;
    EXPECT_GT(world.impacts(), 10U);
    EXPECT_NEAR(totals_of(world).energy, before.energy, rounding);
    EXPECT_NEAR(world.energy().lost, 0, rounding);
    EXPECT_NEAR(world.energy().from_walls, 0, rounding);
  });
}

TEST(Invariants, NoImpactAmongFixedWallsAddsEnergy) {
  for_each_scene({.inelastic = true, .friction = true}, 30, [](const Scene& scene, std::uint64_t) {
    World world = make_world(scene);
    double energy = totals_of(world).energy;
    while (world.advance_to(end_of(scene), {.max_events = 1}).stopped == Stop::paused) {
      const double before = std::exchange(energy, totals_of(world).energy);
      ASSERT_LE(energy, before * (1 + 1e-13)) << "at time " << world.time();
    }
    EXPECT_LT(energy, world.energy().start);
  });
}

constexpr Features free_balls{.balls = 100,
                              .largest_radius = 0.5,
                              .duration = 2,
                              .enclosure = false,
                              .obstacles = false,
                              .inelastic = true,
                              .friction = true,
                              .points = true};

TEST(Invariants, FreeBallsKeepMomentumAndAngularMomentum) {
  for_each_scene(free_balls, 30, [](const Scene& scene, std::uint64_t) {
    World world = make_world(scene);
    const Totals before = totals_of(world);
    EXPECT_EQ(world.advance_to(end_of(scene)).stopped, Stop::until);
    EXPECT_GT(world.impacts(), 0U);
    EXPECT_TRUE(near(totals_of(world).momentum, before.momentum, 1e-11));
    EXPECT_NEAR(totals_of(world).angular_momentum, before.angular_momentum, 1e-10);
  });
}

TEST(Invariants, InAWrapOnlyGravityChangesMomentum) {
  Features features = free_balls;
  features.wrap = features.gravity = true;
  for_each_scene(features, 30, [](const Scene& scene, std::uint64_t) {
    World world = make_world(scene);
    const Totals before = totals_of(world);
    EXPECT_EQ(world.advance_to(end_of(scene)).stopped, Stop::until);
    const Vec2 gained = scene.settings.gravity * (before.mass * end_of(scene));
    EXPECT_TRUE(near(totals_of(world).momentum, before.momentum + gained, 1e-10));
  });
}

TEST(Invariants, ZoneEventsTellWhereEachBallIs) {
  const Features features{.gravity = true, .points = true, .zones = true};
  for_each_scene(features, 30, [](const Scene& scene, std::uint64_t) {
    World world = make_world(scene);
    const auto holds = [&](ZoneId zone, BallId ball) {
      const Shape shape =
          std::visit([](const auto& s) { return Shape(s); }, world.zone(zone).region);
      return encloses(pieces_of(shape), world.state(ball).position);
    };
    std::map<std::pair<std::uint32_t, std::uint32_t>, bool> reported;
    for (int look = 0; look <= 40; ++look) {
      const Progress progress = world.advance_to(end_of(scene) * look / 40);
      for (const Event& event : progress.events) {
        if (event.kind != EventKind::enter && event.kind != EventKind::leave) continue;
        bool& inside = reported[{std::get<ZoneId>(event.other).index, event.ball.index}];
        ASSERT_NE(inside, event.kind == EventKind::enter) << "twice, at time " << event.time;
        inside = !inside;
      }
      for (const ZoneId zone : world.zones()) {
        for (const BallId ball : world.balls()) {
          if (world.state(ball).status == Status::absorbed) continue;
          bool& inside = reported[{zone.index, ball.index}];
          if (look == 0) inside = holds(zone, ball);
          ASSERT_EQ(inside, holds(zone, ball)) << world.name(ball) << " at time " << world.time();
        }
      }
      if (progress.stopped != Stop::until) break;
    }
  });
}

// The oracle itself must be able to fail.
TEST(Watcher, SeesOverlapAndLeaks) {
  World world;
  world.add(Wall{.shape = Segment{{-5, 0}, {5, 0}}});
  const BallId ball = world.add(Ball{.position = {0, 0.2}, .radius = 0.1});
  Watcher watcher(world, 1e-10);
  EXPECT_EQ(watcher.look(), "");
  world.set(ball, {.position = {0, -0.2}, .radius = 0.1});
  EXPECT_TRUE(mentions(watcher.look(), "through"));
  world.set(ball, {.position = {0, -0.05}, .radius = 0.1});
  EXPECT_TRUE(mentions(watcher.look(), "into"));
}

}  // namespace
}  // namespace carom::test
