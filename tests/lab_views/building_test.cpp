// Building a scene from nothing, with the tools and the side panel.
#include <numbers>

#include "carom/io.hpp"
#include "model/drawn_shapes.hpp"
#include "model/shifted.hpp"
#include "shown.hpp"
#include "simulation/shape_handles.hpp"

namespace carom::lab {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Building : public LabTest {
 protected:
  Building() { use("new"); }

  const Scene& scene() { return lab.document().scene(); }
  const Simulation& simulation() { return lab.simulation().simulation(); }
  const World& world() { return simulation().stage.world(); }
  template <class Kind>
  Kind last() {
    return std::get<Kind>(scene().walls.at(scene().walls.size() - 1).shape);
  }

  /// Through points of the world.
  void drag(std::vector<Vec2> points) {
    for (Vec2& point : points) point = simulation().hand.camera.to_pixels(point);
    trace(points);
  }
  void click(Vec2 point) { drag({point}); }
  void type(const std::string& key, const std::string& text, double cell = 0) {
    use("property." + key, cell, text);
  }
  std::vector<std::string> cells(const std::string& key) {
    return control("property." + key).value().texts;
  }
  void go_to(double seconds) { lab.simulation().show_moment(seconds); }
};

TEST_F(Building, ANewSceneHasTheGravityThatItShows) {
  EXPECT_THAT(cells("gravity"), ElementsAre("0", "-9.81"));
  press("b");
  click({5, 5});
  go_to(1);
  EXPECT_NEAR(world().state(world().balls()[0]).position.y, 5 - 9.81 / 2, 1e-12);
}

TEST_F(Building, OneDragMakesACircleABoxOrAnArc) {
  use("tool.circle");
  drag({{2, 2}, {2.6, 2.8}});
  EXPECT_EQ(last<Circle>(), (Circle{{2, 2}, 1}));
  use("tool.box");
  drag({{1, 4}, {3, 5}});
  EXPECT_EQ(last<Box>(), (Box{{1, 4}, {3, 5}}));
  for (const double side : {1.0, -1.0}) {  // either way round, it is the lower half of a circle
    use("tool.arc");
    drag({{7 - 2 * side, 3}, {7 - 1.6 * side, 1.8}, {7, 1}, {7 + 2 * side, 3}});
    const Arc arc = last<Arc>();
    EXPECT_TRUE(almost_equal(arc.center, {7, 3}, 1e-9));
    EXPECT_NEAR(arc.to - arc.from, std::numbers::pi, 1e-9);
    EXPECT_NEAR(std::sin((arc.from + arc.to) / 2), -1, 1e-9);
  }
}

TEST_F(Building, AStraightDragGivesABowlThatItsMiddleBends) {
  use("tool.arc");
  drag({{3, 3}, {7, 3}});
  EXPECT_NEAR(last<Arc>().radius, 2.5, 1e-9);  // a chord of 4 that sags by 1
  drag({{5, 2}, {5, 5}});
  EXPECT_TRUE(almost_equal(last<Arc>().center, {5, 3}, 1e-9));
  EXPECT_NEAR(last<Arc>().from, 0, 1e-9);
}

TEST_F(Building, APolygonTakesAPressForEachCorner) {
  use("tool.polygon");
  for (const Vec2 corner : {Vec2{1, 1}, {4, 1}, {1, 3}, {1, 1}}) click(corner);
  EXPECT_THAT(last<Polygon>().points, ElementsAre(Vec2{1, 1}, Vec2{4, 1}, Vec2{1, 3}));
  use("tool.polygon");
  click({6, 1});
  click({8, 1});
  press("Escape");
  EXPECT_EQ(scene().walls.size(), 1U);
}

TEST_F(Building, ACurveKeepsItsPointsThroughMovesAndFiles) {
  use("tool.curve");
  for (const Vec2 knot : {Vec2{1, 5}, {4, 1}, {8, 2}, {8, 2}}) click(knot);
  drag({{4, 1}, {4, 2}});
  const Wall moved = shifted(scene().walls.at(0), {0.1, 0.2});
  const Scene saved =
      parse_scene(to_text({.walls = {moved}}, SceneFormat::toml), SceneFormat::toml);
  EXPECT_THAT(knots_of(saved.walls[0].shape).value().points,
              ElementsAre(Vec2{1.1, 5.2}, Vec2{4.1, 2.2}, Vec2{8.1, 2.2}));
}

TEST_F(Building, ABallSlidesDownACurveDrawnInOneStrokeWithoutAnImpact) {
  use("tool.curve");
  std::vector<Vec2> stroke;
  for (int i = -40; i <= 40; ++i) stroke.push_back({5 + i / 10.0, 1 + i * i / 500.0});
  drag(stroke);
  press("b");
  click({2, 3.2});
  use("slider.restitution", 0);
  go_to(0.5);
  const std::uint64_t landings = world().impacts();
  go_to(4);
  EXPECT_EQ(world().impacts(), landings);
  EXPECT_EQ(world().state(world().balls()[0]).status, Status::touching);
}

TEST_F(Building, ACurveFollowsASmallStroke) {
  use("tool.curve");
  const auto wave = [](double x) { return Vec2{5 + x, 3 + 0.4 * std::sin(4 * x)}; };
  std::vector<Vec2> stroke;
  for (int i = 0; i <= 80; ++i) stroke.push_back(wave(i / 50.0));
  drag(stroke);
  for (const Vec2 point : stroke) {
    EXPECT_LT(distance_to(scene().walls.at(0).shape, point) * simulation().hand.camera.scale, 8);
  }
}

TEST_F(Building, APinchTakesBackOnlyWhatItsFirstFingerAdded) {
  const auto pinch = [&] {
    lab.point({Pointer::Phase::press, {600, 300}});
    lab.point({Pointer::Phase::cancel});
  };
  press("b");
  pinch();
  EXPECT_TRUE(scene().balls.empty());
  press("o");
  for (const Vec2 corner : {Vec2{1, 1}, {4, 1}, {1, 3}}) click(corner);
  pinch();
  press("Enter");
  EXPECT_EQ(last<Polygon>().points.size(), 3U);
}

TEST_F(Building, AMendedTypoLeavesNoTrace) {
  press("w");
  drag({{0, 1}, {10, 1}});
  press("b");
  click({5, 4});
  type("radius", "30");
  type("radius", "0。3");
  type("velocity", "ー03");
  EXPECT_EQ(world().state(world().balls()[0]).position, (Vec2{5, 4}));
  EXPECT_EQ(world().state(world().balls()[0]).velocity, (Vec2{-3, 0}));
}

TEST_F(Building, APaddleSwingsAsItsControlsSay) {
  use("tool.paddle");
  drag({{4, 1}, {6, 1}});
  type("oscillate.amplitude", ".5", 1);
  type("oscillate.angular_frequency", "90 deg");
  go_to(1);
  EXPECT_TRUE(almost_equal(world().pose(world().walls()[0]).offset, {0, 0.5}, 1e-12));
  use("option.oscillate", 0);
  use("option.rotate", 1);
  EXPECT_EQ(scene().walls[0].motion, (Motion{.rotate = Rotation{{5, 1}, 1}}));
}

TEST_F(Building, KeyframesAreAddedEditedAndRemoved) {
  press("w");
  drag({{4, 1}, {6, 1}});
  use("option.path", 1);
  use("property.path.keys.3");
  type("path.keys.3.offset", "2", 1);
  use("property.path.keys.1", 0);
  EXPECT_THAT(scene().walls[0].motion.path.value().keys,
              ElementsAre(Keyframe{0}, Keyframe{2}, Keyframe{3, {0, 2}}));
}

TEST_F(Building, EveryToolWorksFromTheKeysAlone) {
  for (const char* key : {"w", "x", "c", "a", "o", "u", "m", "z", "b"}) {
    press(key);
    press("Enter");
    EXPECT_EQ(lab.simulation().simulation().hand.refusal, "") << key;
  }
  EXPECT_EQ(scene().walls.size(), 7U);
  EXPECT_EQ(scene().zones.size() + scene().balls.size(), 2U);
}

TEST_F(Building, ARefusedValueStaysInItsFieldWithTheCause) {
  press("b");
  click({5, 5});
  type("mass", "-2");
  EXPECT_THAT(cells("mass"), ElementsAre("-2"));
  EXPECT_THAT(control("problem").value().label, HasSubstr("positive"));
  type("position", "0,5");
  EXPECT_THAT(control("problem").value().label, HasSubstr("is not a number"));
  EXPECT_EQ(scene().balls[0].ball.position, (Vec2{5, 5}));
  type("mass", "3");
  EXPECT_FALSE(control("problem"));
}

TEST_F(Building, ADragOfASliderIsOneStepOfUndo) {
  press("b");
  click({5, 5});
  for (const double value : {0.9, 0.8, 0.7}) use("slider.restitution", value);
  EXPECT_THAT(cells("restitution"), ElementsAre("0.7"));
  use("undo");
  EXPECT_FALSE(scene().balls.at(0).ball.material.restitution);
}

TEST_F(Building, OneBallBecomesMany) {
  press("b");
  click({5, 3});
  use("option.count", 1);
  type("count", "9");
  EXPECT_EQ(world().balls().size(), 9U);
}

TEST_F(Building, TheGraphsFollowAFall) {
  press("b");
  click({5, 5});
  type("mass", "2");
  go_to(1);
  const std::deque<Totals>& totals = simulation().history().totals();
  ASSERT_GT(totals.size(), 40U);
  for (const Totals& one : totals) {
    EXPECT_NEAR(one.kinetic + one.potential, 2 * 9.81 * 5, 1e-9);
    EXPECT_NEAR(one.momentum.y, -2 * 9.81 * one.time, 1e-9);
  }
  expect_legible(lab.view());
  go_to(0.5);
  EXPECT_EQ(totals.back().time, 0.5);
}

TEST_F(Building, APictureForAFileHasNoHandlesOrState) {
  press("w");
  drag({{4, 1}, {6, 1}});
  const auto discs = [&](Look look) {
    return std::ranges::count_if(
        lab.view().picture(canvas, look).marks,
        [](const draw::Mark& mark) { return std::holds_alternative<draw::Disc>(mark); });
  };
  EXPECT_EQ(discs(Look::live), 2);
  EXPECT_EQ(discs(Look::file), 0);
  EXPECT_THAT(prose(lab.view(), Look::file), testing::Not(HasSubstr("paused")));
}

}  // namespace
}  // namespace carom::lab
