// Zones and the periodic box.
#include <gtest/gtest.h>

#include <array>
#include <vector>

#include "carom/world.hpp"
#include "support/assertions.hpp"

namespace carom::test {
namespace {

using Timeline = std::vector<std::pair<EventKind, double>>;
using Wraps = std::array<std::int64_t, 2>;

void expect_timeline(const std::vector<Event>& events, const Timeline& wanted) {
  ASSERT_EQ(events.size(), wanted.size());
  for (std::size_t i = 0; i < events.size(); ++i) {
    EXPECT_EQ(to_string(events[i].kind), to_string(wanted[i].first)) << "event " << i;
    EXPECT_NEAR(events[i].time, wanted[i].second, 1e-12) << "event " << i;
  }
}

TEST(Zones, ReportTheCentreComingAndGoing) {
  const std::vector<Region> regions{Box{{8, 1}, {2, -1}}, Circle{{5, 4}, 5},
                                    Polygon{{{1, -1}, {5, 3}, {9, -1}}},
                                    Polygon{{{2, 0}, {5, -3}, {8, 0}, {5, 3}}}};
  for (const Region& region : regions) {
    World world;
    const ZoneId zone = world.add(Zone{.region = region});
    world.add(Ball{.velocity = {1, 0}, .radius = 0.5});
    const std::vector<Event> events = world.advance(10).events;
    expect_timeline(events, {{EventKind::enter, 2}, {EventKind::leave, 8}});
    for (const Event& event : events) EXPECT_EQ(event.other, BodyId(zone));
  }
}

TEST(Zones, AreCrossedTwiceByAThrow) {
  World world({.gravity = {0, -2}});
  world.add(Zone{.region = Box{{-1, 5}, {1, 8}}});
  world.add(Ball{.velocity = {0, 6}});  // y = 6 t - t^2
  expect_timeline(
      world.advance(6).events,
      {{EventKind::enter, 1}, {EventKind::leave, 2}, {EventKind::enter, 4}, {EventKind::leave, 5}});
}

TEST(Zones, AbsorbABallUntilItIsSetAgain) {
  World world;
  world.add(Zone{.region = Circle{{5, 0}, 1}, .absorb = true});
  const BallId ball = world.add(Ball{.velocity = {2, 0}, .radius = 0.5, .mass = 3});
  world.add(Ball{.position = {3.5, 5}, .velocity = {0, -1}, .radius = 0.5});  // passes over it
  expect_timeline(only(EventKind::absorb, world.advance(10).events), {{EventKind::absorb, 2}});
  EXPECT_EQ(world.impacts(), 0U);
  EXPECT_EQ(world.state(ball).status, Status::absorbed);
  EXPECT_TRUE(near(world.state(ball).position, {4, 0}));
  EXPECT_EQ(world.state(ball).kinetic_energy, 0);
  EXPECT_NEAR(world.energy().lost, 6, 1e-12);

  world.set(ball, {.velocity = {0, 1}});
  world.advance(1);
  EXPECT_EQ(world.state(ball).status, Status::flying);
  EXPECT_TRUE(near(world.state(ball).position, {0, 1}));
  EXPECT_TRUE(balances(world.energy()));
}

TEST(Zones, AbsorbABallThatStartsInside) {
  World world;
  world.add(Zone{.region = Circle{{}, 1}, .absorb = true});
  world.add(Ball{.velocity = {1, 0}});
  expect_timeline(only(EventKind::absorb, world.advance(5).events), {{EventKind::absorb, 0}});
}

TEST(Zones, LetAFastBallPass) {
  World world;
  world.add(Zone{.region = Box{{1, -5}, {2, 5}}, .absorb = true, .max_speed = 2});
  const BallId fast = world.add(Ball{.velocity = {2.1, 0}});
  const BallId slow = world.add(Ball{.position = {0, 1}, .velocity = {1.9, 0}});
  world.advance(5);
  EXPECT_EQ(world.state(fast).status, Status::flying);
  EXPECT_EQ(world.state(slow).status, Status::absorbed);
}

TEST(Zones, AbsorbABallOnceItHasSlowedInside) {
  World world({.gravity = {0, -2}});
  world.add(Zone{.region = Box{{-1, 5}, {1, 20}}, .absorb = true, .max_speed = 1});
  world.add(Ball{.velocity = {0, 6}});
  expect_timeline(only(EventKind::absorb, world.advance(6).events), {{EventKind::absorb, 2.5}});
}

TEST(Wrap, CountsNetCrossingsOnEachAxis) {
  World world({.wrap = Box{{0, 0}, {10, 4}}});
  const BallId ball = world.add(Ball{.position = {6, 1}, .velocity = {3, -1}, .radius = 0.5});
  EXPECT_EQ(only(EventKind::wrap, world.advance(14).events).size(), 4U + 4U);
  EXPECT_TRUE(near(world.state(ball).position, {48 - 40, -13 + 16}));
  EXPECT_EQ(world.state(ball).wraps, (Wraps{4, -4}));
}

TEST(Wrap, PassesThroughACorner) {
  World world({.wrap = Box{{0, 0}, {4, 4}}});
  const BallId ball = world.add(Ball{.position = {3, 3}, .velocity = {1, 1}, .radius = 0.5});
  world.advance(2);
  EXPECT_TRUE(near(world.state(ball).position, {1, 1}));
  EXPECT_EQ(world.state(ball).wraps, (Wraps{1, 1}));
}

TEST(Wrap, BooksTheLiftAsAMove) {
  World world({.gravity = {0, -10}, .wrap = Box{{0, 0}, {8, 8}}});
  world.add(Ball{.position = {4, 4}, .mass = 2});
  world.advance(1);
  EXPECT_NEAR(world.energy().from_moves, 2 * 10 * 8, 1e-12);
  EXPECT_TRUE(balances(world.energy()));
}

TEST(Wrap, ComesAfterAnImpactAtTheSameTime) {
  World world({.wrap = Box{{0, 0}, {10, 10}}});
  world.add(Wall{.shape = Segment{{11, 0}, {11, 10}}});
  const BallId ball = world.add(Ball{.position = {8, 5}, .velocity = {1, 0}, .radius = 1});
  expect_timeline(world.advance(3).events, {{EventKind::impact, 2}});
  EXPECT_TRUE(near(world.state(ball).position, {9, 5}));
}

TEST(Wrap, LetsTwoBallsMeetEitherWayRoundASmallBox) {
  World world({.wrap = Box{{0, 0}, {5, 5}}});
  world.add(Ball{.position = {1, 2}, .velocity = {1, 0}, .radius = 1});
  world.add(Ball{.position = {3.5, 2}, .radius = 1});  // the ring has 1 to spare
  expect_timeline(only(EventKind::impact, world.advance(3).events),
                  {{EventKind::impact, 0.5}, {EventKind::impact, 1.5}, {EventKind::impact, 2.5}});
}

}  // namespace
}  // namespace carom::test
