// How runs end, and that `member` ends in the same way.

#include <cmath>

#include "runs.hpp"
#include "support/assertions.hpp"

namespace carom::test {
namespace {

const std::string ground = "[[wall]]\nname = 'floor'\nline = [[0, 0], [1, 0]]\n";
const std::string dropped = "gravity = [0, -2]\n[[ball]]\nposition = [0, 2]\nradius = 1\n";
const std::string once = "[ensemble]\ncount = 1\n";

// Each row must also come from its member, by way of a file, and be the same with a twin beside it.
std::vector<Row> replayed(const std::string& text) {
  const Scene scene = toml(text);
  std::vector<Row> rows = rows_of(scene);
  for (const Row& row : rows) {
    if (row.ended == "invalid") continue;
    const Scene plain = toml(to_text(member(scene, row.index), SceneFormat::toml));
    EXPECT_FALSE(plain.ensemble);
    World world = make_world(plain);
    world.advance_to(plain.until.value(), {.events = false});
    const BallState first = world.state(world.balls().front());
    EXPECT_EQ(world.time(), row.time);
    EXPECT_EQ(world.impacts(), row.impacts);
    EXPECT_EQ(first.position, row.position);
    EXPECT_EQ(first.velocity, row.velocity);
    if (row.ended == "escaped") continue;
    const Row twinned =
        rows_of(scene, {.first = row.index, .end = row.index + 1, .stretch = true}).at(0);
    EXPECT_EQ(twinned.position, row.position);
    EXPECT_TRUE(std::isfinite(twinned.stretch.log_growth));
    EXPECT_LE(twinned.stretch.time, row.time);
  }
  return rows;
}

TEST(Idle, LeavesTheClockAtTheLastEvent) {
  World world =
      make_world(toml("[[ball]]\nposition = [0, 3]\nvelocity = [0, -1]\nradius = 1\n" + ground));
  EXPECT_EQ(world.advance_to(1, {.until_idle = true}).stopped, Stop::until);
  const Progress progress = world.advance_to(9, {.until_idle = true});
  EXPECT_EQ(to_string(progress.stopped), "idle");
  EXPECT_EQ(progress.events.size(), 1U);
  EXPECT_EQ(world.time(), 2);
}

TEST(Ending, UntilAndMaxImpacts) {
  const Row timed = replayed("until = 4.5\n" + dropped + ground + once).at(0);
  EXPECT_EQ(timed.ended, "until");
  EXPECT_EQ(timed.time, 4.5);
  EXPECT_EQ(timed.impacts, 2U);

  const Row counted =
      replayed("max_impacts = 1\n" + dropped + ground + once + "max_impacts = 3").at(0);
  EXPECT_EQ(counted.ended, "max_impacts");
  EXPECT_NEAR(counted.time, 5, 1e-12);
  EXPECT_TRUE(near(counted.velocity, {0, 2}));
}

// The fall takes 1, and the hops 2 e / (1 - e).
TEST(Ending, Resting) {
  const std::string rest = dropped + "restitution = 0.5\n" + ground + once;
  for (const char* until : {"", "until = 100\n"}) {
    const Row row = replayed(until + rest).at(0);
    EXPECT_EQ(row.ended, "resting");
    EXPECT_NEAR(row.time, 3, 1e-4);  // hops too low to resolve are left out
    EXPECT_FALSE(std::signbit(row.velocity.y));
  }
}

TEST(Ending, APileComesToRest) {
  const std::vector<Row> rows = replayed(R"(
    gravity = [0, -10]
    wall = [{box = [[0, 0], [0.5, 2]]}]
    ensemble = {count = 2}
    [[ball]]
    count = 6
    layout = "random"
    region = [[0, 0], [0.5, 1]]
    radius = 0.1
    restitution = 0.2
    friction = 0.5
    rolling_resistance = 0.1)");
  for (const Row& row : rows) EXPECT_EQ(row.ended, "resting");
  EXPECT_NE(rows.at(0).position, rows.at(1).position);
}

TEST(Ending, TheLastAbsorptionNamesIt) {
  const Row row = replayed(R"(
    ball = [{position = [0, 0], velocity = [1, 0], radius = 0},
            {position = [0, 0.5], velocity = [-0.5, 0], radius = 0}]
    zone = [{name = "left", box = [[-2, -1], [-1, 1]], absorb = true},
            {name = "right", box = [[1, -1], [2, 1]], absorb = true}]
    ensemble = {count = 1})")
                      .at(0);
  EXPECT_EQ(row.ended, "left");
  EXPECT_NEAR(row.time, 2, 1e-12);
  EXPECT_TRUE(near(row.position, {1, 0}));
}

TEST(Ending, ABallThatWaitsForAWallHasNotEnded) {
  const std::string waiting = "[[ball]]\nposition = [0, 5]\nradius = 1\n" + ground;
  for (const char* motion :
       {"velocity = [0, 1]\n", "path = {keys = [{time = 3}, {time = 13, offset = [0, 100]}]}\n"}) {
    const Row row = replayed("until = 10\n" + waiting + motion + once).at(0);
    EXPECT_EQ(row.ended, "until");
    EXPECT_EQ(row.impacts, 1U);
  }
}

TEST(Ending, EscapedWhereNothingWouldEndIt) {
  EXPECT_EQ(replayed(dropped + once).at(0).ended, "escaped");
  EXPECT_EQ(replayed("until = 3\n" + dropped + once).at(0).position, (Vec2{0, -7}));

  const std::string flying = "[[ball]]\nposition = [0, 2]\nvelocity = [1, 0.3]\nradius = 1\n";
#ifndef CAROM_SANITIZE  // two minutes there, of one search over and over
  const std::string shaken = ground + "oscillate = {amplitude = [0, 0.1], angular_frequency = 9}\n";
  EXPECT_EQ(rows_of(toml(flying + shaken + once)).at(0).ended, "escaped");
#endif
  EXPECT_EQ(replayed("wrap = [[0, 0], [9, 9]]\n" + flying + once).at(0).ended, "escaped");
}

// Its twin starts a hair above the floor, and would hop for ever.
TEST(Ending, ARollingBallDoesNotHoldUpItsStretch) {
  const std::string rolling =
      "until = 1e12\ngravity = [0, -2]\n[[ball]]\nposition = [0, 1]\nvelocity = [1, 0]\nradius = "
      "1\n";
  EXPECT_EQ(replayed(rolling + ground + once).at(0).ended, "until");
}

TEST(Ending, EndlessBouncingIsGivenUp) {
  const Row row = rows_of(toml(dropped + ground + once)).at(0);
  EXPECT_EQ(row.ended, "escaped");
  EXPECT_GE(row.impacts, 1'000'000U);
}

TEST(Ending, FailuresAreCounted) {
  const std::string text = R"(
    until = 1.5
    ball = [{position = [0, 1], radius = 0.1, restitution = 0}]
    wall = [{line = [[0, 0], [1, 0]]}, {line = [[1, 2], [0, 2]], velocity = [0, -1]}]
    ensemble = {vary = [{key = "ball.ball0.radius", sweep = [-0.2, 0.4], steps = 3}]})";
  const std::vector<Row> rows = replayed(text);
  ASSERT_EQ(rows.size(), 3U);
  EXPECT_EQ(rows[0].ended, "invalid");
  EXPECT_TRUE(mentions(rows[0].message, "radius is -0.2"));
  EXPECT_TRUE(std::isnan(rows[0].position.x));
  EXPECT_THROW(member(toml(text), 0), Error);
  const std::string zone = R"(zone = [{name = "invalid", box = [[8, 8], [9, 9]], absorb = true}])";
  EXPECT_THROW(member(toml(text + '\n' + zone), 0), Error);
  EXPECT_EQ(rows[1].ended, "until");
  EXPECT_EQ(rows[1].message, "");
  EXPECT_EQ(rows[2].ended, "crushed");
  EXPECT_NEAR(rows[2].time, 1.2, 1e-6);
  EXPECT_TRUE(mentions(rows[2].message, "ball0"));
}

TEST(Ending, AGasWithVariedCountAndWalls) {
  const std::vector<Row> rows = replayed(R"(
    until = 2
    ball = [{count = 5, layout = "random", region = [[0, 0], [1, 1]], radius = 0.05, speed = 1}]
    wall = [{box = [[0, 0], [1, 1]]}]
    [ensemble]
    vary = [{key = "ball.ball0.count", sweep = [0, 20], steps = 4},
            {key = "wall.wall0.box.1.x", uniform = [1, 2]}])");
  EXPECT_EQ(rows.at(0).ended, "invalid");
  EXPECT_EQ(rows.at(1).values.at(0), 7);
  EXPECT_GT(rows.at(3).impacts, rows.at(1).impacts);
}

TEST(Record, ImpactsWithABallShowTheOtherOne) {
  const std::string scene = R"(
    until = 3
    ball = [{name = "a", position = [0, 0], velocity = [1, 0], radius = 0.5, spin = 2},
            {name = "b", position = [2, 0], radius = 0.5, spin = 3}]
    wall = [{line = [[4, 0], [4, 1]]}]
    [ensemble]
    count = 1
    [ensemble.record]
  )";
  EXPECT_EQ(rows_of(toml(scene + "other = 'a'")).at(0).hits,
            (std::vector<Hit>{{0, 1, "b", "a", {2, 0}, {1, 0}, 3, {1, 0}}}));
  EXPECT_EQ(rows_of(toml(scene + "other = 'b'")).at(0).hits,
            (std::vector<Hit>{{0, 1, "a", "b", {1, 0}, {0, 0}, 2, {-1, 0}}}));
  EXPECT_EQ(rows_of(toml(scene + "skip = 1")).at(0).hits,
            (std::vector<Hit>{{1, 2.5, "b", "wall0", {3.5, 0}, {-1, 0}, 3, {-1, 0}}}));
}

}  // namespace
}  // namespace carom::test
