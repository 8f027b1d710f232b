// Curves in scene files, snapshots and ensembles.
#include "carom/curves.hpp"
#include "carom/ensemble.hpp"
#include "carom/io.hpp"
#include "support/stage.hpp"

namespace carom::test {
namespace {

Scene read(const std::string& text) { return parse_scene(text, SceneFormat::toml); }

std::string complaint(const std::string& text) {
  try {
    read(text);
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

std::vector<carom::Run> runs_of(const Scene& scene, const EnsembleOptions& options = {}) {
  std::vector<carom::Run> runs;
  run_ensemble(
      scene, [&](const carom::Run& run) { runs.push_back(run); }, options);
  return runs;
}

const char* const mixed = R"(
  gravity = [0, -10]
  ball = [{position = [0.3, 0.5], radius = 0.1, restitution = 0.2}, {position = [-1, 2], radius = 0}]
  wall = [{outline = "M -2 1 Q 0 -1 2 1", tolerance = 1e-4},
          {ellipse = {center = [0, 1], radii = [5, 4], angle = "10 deg"}},
          {polygon = [[[9, 0, 1], [12, 0]], [[10, -0.2], [11, -0.2, -0.5]]], solid = true}])";

TEST(CurveKeys, AreSavedAsTheyWereStated) {
  Scene scene = read(mixed);
  const std::string text = to_text(scene, SceneFormat::toml);
  EXPECT_TRUE(mentions(text, "M -2 1 Q 0 -1 2 1"));
  EXPECT_LT(text.size(), 700U);
  EXPECT_EQ(read(text), scene);
  EXPECT_EQ(parse_scene(to_text(scene, SceneFormat::json), SceneFormat::json), scene);

  auto& changed = std::get<Polyline>(scene.walls[0].shape);
  changed.points[0].y += 1;
  const Scene again = read(to_text(scene, SceneFormat::toml));
  changed.source.reset();
  EXPECT_EQ(again, scene);
}

TEST(CurveKeys, ABulgeOfZeroIsAStraightEdge) {
  EXPECT_EQ(read("wall = [{polyline = [[0, 0, 0], [1, 0]]}]"),
            read("wall = [{polyline = [[0, 0], [1, 0]]}]"));
}

TEST(CurveKeys, ASnapshotGoesOnBitForBit) {
  World world = make_world(read(mixed));
  run(world, 2);
  World copy = World::restore(world.snapshot());
  run(world, 4);
  run(copy, 4);
  EXPECT_EQ(copy.snapshot(), world.snapshot());
}

TEST(CurveKeys, FaultsAreNamed) {
  EXPECT_TRUE(mentions(complaint(R"(wall = [{outline = "M 0 0 X"}])"),
                       "wall.0.outline needs a path command"));
  EXPECT_TRUE(
      mentions(complaint(R"(wall = [{outline = "M0 0 Q1 1 2 0", solid = true}])"), "end in Z"));
  EXPECT_TRUE(
      mentions(complaint("wall = [{box = [[0, 0], [1, 1]], tolerance = 1}]"), "goes with outline"));
  EXPECT_TRUE(mentions(complaint("wall = [{ellipse = {center = [0, 0], radii = [1, -1]}}]"),
                       "wall.0.ellipse.radii"));
  EXPECT_TRUE(mentions(complaint("zone = [{polygon = [[[0, 0, 1], [1, 0]], [[3, 3, 1], [4, 3]]]}]"),
                       "only a wall"));
}

TEST(CurveKeys, ABallThatStartsOnTheTrueCurveSlidesOnIt) {
  for (const double radius : {0.0, 0.05}) {
    for (int k = -20; k <= 0; ++k) {
      const double x = k / 10.0;
      const Vec2 normal = normalize_or({-x / 2, 1}, {});
      const Scene scene{.settings = {.gravity = {0, -g}},
                        .balls = {{.ball = {.position = Vec2{x, x * x / 4} + normal * radius,
                                            .velocity = perp(normal) * (k > -10 ? -1.0 : 0.0),
                                            .radius = radius}}},
                        .walls = {{.shape = make_outline("M -2 1 Q 0 -1 2 1")}}};
      World world = make_world(scene);
      const std::vector<Event> events = run(world, 1);
      ASSERT_EQ(events.size(), 1U) << radius << ' ' << x;
      EXPECT_EQ(events[0].kind, EventKind::contact);
    }
  }
}

TEST(CurveKeys, ATolerancePairsWithOtherVariedKeys) {
  const std::vector<carom::Run> runs = runs_of(read(R"(
    ball = [{position = [0, 0], velocity = [1, 0], radius = 0.5}]
    wall = [{name = "w", ellipse = {center = [0, 0], radii = [5, 4]}}]
    ensemble = {max_impacts = 1, vary = [{key = "wall.w.tolerance", sweep = [1e-3, 1e-2], steps = 2},
                                         {key = "wall.w.ellipse.radii.x", sweep = [2, 3], steps = 2}]})"));
  EXPECT_NEAR(runs.at(3).time, 2.5, 1e-12);
}

TEST(CurveKeys, AnEllipseMayVary) {
  for (const char* radius : {"0", "0.25"}) {
    const Scene scene = read(
        std::string("ball = [{position = [0, 0], velocity = [1, 0], radius = ") + radius + R"(}]
      wall = [{name = "w", ellipse = {center = [0, 0], radii = [5, 4]}}]
      ensemble = {max_impacts = 1, vary = [{key = "wall.w.ellipse.radii.x", sweep = [-1, 3], steps = 5}]})");
    for (const carom::Run& run : runs_of(scene)) {
      if (run.values[0] <= 0) {
        EXPECT_TRUE(mentions(run.message, "ellipse.radii"));
      } else {
        EXPECT_NEAR(run.time, run.values[0] - std::stod(radius), 1e-12);
      }
    }
  }
}

const char* const drawn_stadium = R"(
  ball = [{count = 1, layout = "random", region = [[-1, -0.9], [1, 0.9]], radius = 0, speed = 1}]
  wall = [{outline = "M-1 -1 H1 C1.5523 -1 2 -0.5523 2 0 S1.5523 1 1 1 H-1 C-1.5523 1 -2 0.5523 -2 0 S-1.5523 -1 -1 -1Z"}]
  ensemble = {count = 30, max_impacts = 1500})";

TEST(CurvedTable, AStadiumOfCubicsHasTheExponentOfOneOfArcs) {
  const auto exponent = [](const Scene& scene) {
    Stretch sum;
    for (const carom::Run& run : runs_of(scene, {.stretch = true})) {
      sum.log_growth += run.stretch.log_growth;
      sum.time += run.stretch.time;
    }
    return sum.log_growth / sum.time;
  };
  Scene arcs = read(drawn_stadium);
  arcs.walls = {{.shape = Segment{{-1, -1}, {1, -1}}},
                {.shape = Segment{{-1, 1}, {1, 1}}},
                {.shape = Arc{{1, 0}, 1, -pi / 2, pi / 2}},
                {.shape = Arc{{-1, 0}, 1, pi / 2, -pi / 2}}};
  EXPECT_NEAR(exponent(read(drawn_stadium)) / exponent(arcs), 1, 0.03);
}

TEST(CurvedTable, TakesTheVectorPathWithTheEnginesBits) {
  for (const double radius : {0.0, 0.05}) {
    Scene scene = read(drawn_stadium);
    scene.balls[0].ball.radius = radius;
    scene.ensemble->max_impacts = 100;
    if (radius > 0) scene.walls[0].shape = make_ellipse({{}, {3, 2}});
    const std::vector<carom::Run> quick = runs_of(scene);
    const std::vector<carom::Run> plain = runs_of(scene, {.vectorise = false});
    for (std::size_t k = 0; k < quick.size(); ++k) EXPECT_EQ(quick[k].position, plain[k].position);
    EXPECT_GT(std::ranges::count_if(quick, &carom::Run::vectorised), 25);
  }
}

}  // namespace
}  // namespace carom::test
