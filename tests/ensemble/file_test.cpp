// The [ensemble] table of a scene file.

#include "runs.hpp"
#include "support/assertions.hpp"

namespace carom::test {
namespace {

// Four lines, so that the table's own start at line 5.
const std::string bodies = R"(ball = [{position = [0, 1], radius = 0.1},
  {name = "g", count = 3, region = [[2, 2], [3, 3]], radius = 0, speed = 1}]
wall = [{name = "floor", line = [[0, 0], [1, 0]]}]
[ensemble]
)";

std::string vary(const std::string& key, const std::string& values = "uniform = [0, 1]") {
  return "[[ensemble.vary]]\nkey = '" + key + "'\n" + values + '\n';
}

void expect_refused(const std::string& text, int line, const std::string& key,
                    const std::string& says) {
  SCOPED_TRACE(text);
  try {
    toml(bodies + text);
    ADD_FAILURE() << "accepted";
  } catch (const Error& error) {
    EXPECT_TRUE(mentions(error.what(), "file:" + std::to_string(line) + ": "));
    EXPECT_TRUE(mentions(error.what(), says));
    EXPECT_EQ(error.key(), "ensemble." + key);
  }
}

TEST(EnsembleFile, RoundTrips) {
  const Scene scene = toml(bodies + "count = 9\nseed = '18446744073709551615'\nmax_impacts = 4\n" +
                           vary("ball.g.heading", "sweep = [0, '180 deg']\nsteps = 3") +
                           vary("gravity.y", "normal = [-9.8, 0.1]") + vary("wall.floor.kick") +
                           "[ensemble.record]\nother = 'g2'\nskip = 5");
  const Ensemble wanted{9,
                        UINT64_MAX,
                        4,
                        {{"ball.g.heading", Sweep{0, 3.141592653589793, 3}},
                         {"gravity.y", Normal{-9.8, 0.1}},
                         {"wall.floor.kick", Uniform{0, 1}}},
                        Record{"g2", 5}};
  EXPECT_EQ(scene.ensemble, wanted);
  EXPECT_TRUE(mentions(to_text(scene, SceneFormat::toml), "\n[[ensemble.vary]]\n"));
  for (const Scene& original : {scene, toml(bodies), toml(bodies + "record = {}")}) {
    for (const SceneFormat format : {SceneFormat::toml, SceneFormat::json}) {
      EXPECT_EQ(parse_scene(to_text(original, format), format), original);
    }
  }
}

TEST(EnsembleFile, RefusesBadValues) {
  expect_refused("cuont = 1", 5, "cuont", "did you mean \"count\"");
  expect_refused("count = 0", 5, "count", "1 or more");
  expect_refused(vary("until", ""), 5, "vary.0", "needs one of uniform, normal, sweep");
  expect_refused(vary("until", "uniform = [0, 1]\nnormal = [0, 1]"), 8, "vary.0.normal",
                 "conflicts");
  expect_refused(vary("until", "uniform = [0]"), 7, "vary.0.uniform", "[low, high]");
  expect_refused(vary("until", "uniform = [1, 0]"), 7, "vary.0.uniform", "lower end");
  expect_refused(vary("until", "uniform = [0, 1e99]"), 7, "vary.0.uniform", "1e50");
  expect_refused(vary("until", "uniform = [0, 1]\nsteps = 2"), 8, "vary.0.steps", "with sweep");
  expect_refused(vary("until", "normal = [0, -1]"), 7, "vary.0.normal", "0 or more");
  expect_refused(vary("until", "sweep = [0, 1]"), 5, "vary.0.steps", "is missing");
  expect_refused(vary("until", "sweep = [0, 1]\nsteps = 1"), 8, "vary.0.steps", "2 or more");
  const std::string vast = "sweep = [0, 1]\nsteps = 5000000000";
  expect_refused(vary("until", vast) + vary("gravity.x", vast), 12, "vary.1.steps", "2^64");
}

TEST(EnsembleFile, RefusesBadNames) {
  expect_refused(vary("wall.flor.kick"), 6, "vary.0.key", "did you mean \"wall.floor.kick\"");
  expect_refused(vary("ball.ball0.position"), 6, "vary.0.key", "\"ball.ball0.position.x\"");
  expect_refused(vary("ball.g.velocity.x"), 6, "vary.0.key", "heading is random");
  expect_refused(vary("until") + vary("until"), 9, "vary.1.key", "twice");
  const std::string speed = vary("ball.ball0.speed");
  const std::string velocity = vary("ball.ball0.velocity.y");
  expect_refused(speed + velocity, 9, "vary.1.key", "conflicts");
  expect_refused(velocity + speed, 9, "vary.1.key", "conflicts");
  expect_refused("record = {other = 'flor'}", 5, "record.other", "did you mean \"floor\"");
  expect_refused("record = {other = 'g3'}", 5, "record.other", "a wall or a ball");
}

TEST(EnsembleFile, DoesNotStopAPlainRun) {
  Scene scene = toml(bodies + vary("wall.floor.kick"));
  scene.walls.clear();
  EXPECT_EQ(make_world(scene).balls().size(), 4U);
  EXPECT_THROW(rows_of(scene, {.end = 1}), Error);
}

}  // namespace
}  // namespace carom::test
