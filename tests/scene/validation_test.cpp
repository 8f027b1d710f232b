#include <gtest/gtest.h>

#include <limits>
#include <utility>
#include <vector>

#include "scene/check_scene.hpp"
#include "scene/refusal.hpp"

namespace carom {
namespace {

Scene with(const Ball& ball) { return {.balls = {{.ball = ball}}}; }
Scene with(const BallEntry& entry) { return {.balls = {entry}}; }
Scene with(const Wall& wall) { return {.walls = {wall}}; }
Scene with(const Zone& zone) { return {.zones = {zone}}; }

constexpr Line ground{{0, 0}, {1, 0}};
constexpr Box unit_box{{0, 0}, {1, 1}};

/// A valid scene that states every number.
Scene full_scene() {
  const Material material{0.5, 0.5, 0.5, 0.5};
  const Motion motion{{}, Oscillation{}, Rotation{}, Path{.keys = {{}, {.time = 1}}}, 0.0};
  const Ball ball{.radius = 1, .material = material, .table_deceleration = 0, .linear_drag = 0};
  return {.settings = {.wrap = unit_box},
          .until = 1,
          .view = {.bounds = unit_box},
          .balls = {{ball, 1, 1, Scatter{}}},
          .walls = {{.shape = Arc{{}, 1, 0, 1}, .material = material, .motion = motion}},
          .zones = {{"", Circle{{}, 1}, true, 1, Vec2{}, 1, 1}}};
}

std::vector<std::pair<const char*, double*>> numbers_of(Scene& scene) {
  BallEntry& entry = scene.balls[0];
  Ball& ball = entry.ball;
  Wall& wall = scene.walls[0];
  Motion& motion = wall.motion;
  Zone& zone = scene.zones[0];
  Arc& arc = std::get<Arc>(wall.shape);
  return {{"gravity", &scene.settings.gravity.y},
          {"wrap", &scene.settings.wrap->opposite.x},
          {"table_deceleration", &scene.settings.table_deceleration},
          {"linear_drag", &scene.settings.linear_drag},
          {"until", &*scene.until},
          {"view.speed", &scene.view.speed},
          {"view.bounds", &scene.view.bounds->corner.y},
          {"ball.0.position", &ball.position.x},
          {"ball.0.velocity", &ball.velocity.y},
          {"ball.0.radius", &ball.radius},
          {"ball.0.mass", &ball.mass},
          {"ball.0.spin", &ball.spin},
          {"ball.0.inertia_factor", &ball.inertia_factor},
          {"ball.0.restitution", &*ball.material.restitution},
          {"ball.0.friction", &*ball.material.friction},
          {"ball.0.tangential_restitution", &*ball.material.tangential_restitution},
          {"ball.0.rolling_resistance", &*ball.material.rolling_resistance},
          {"ball.0.table_deceleration", &*ball.table_deceleration},
          {"ball.0.linear_drag", &*ball.linear_drag},
          {"ball.0.speed", &*entry.speed},
          {"ball.0.heading", &*entry.heading},
          {"ball.0.region", &entry.scatter->region.corner.x},
          {"wall.0.arc.center", &arc.center.x},
          {"wall.0.arc.radius", &arc.radius},
          {"wall.0.arc.from", &arc.from},
          {"wall.0.arc.to", &arc.to},
          {"wall.0.thickness", &wall.thickness},
          {"wall.0.kick", &wall.kick},
          {"wall.0.friction", &*wall.material.friction},
          {"wall.0.velocity", &motion.velocity.x},
          {"wall.0.oscillate.amplitude", &motion.oscillate->amplitude.y},
          {"wall.0.oscillate.angular_frequency", &motion.oscillate->angular_frequency},
          {"wall.0.oscillate.phase", &motion.oscillate->phase},
          {"wall.0.rotate.pivot", &motion.rotate->pivot.x},
          {"wall.0.rotate.rate", &motion.rotate->rate},
          {"wall.0.path.pivot", &motion.path->pivot.x},
          {"wall.0.path.keys.1.time", &motion.path->keys[1].time},
          {"wall.0.path.keys.1.offset", &motion.path->keys[1].offset.x},
          {"wall.0.path.keys.0.angle", &motion.path->keys[0].angle},
          {"wall.0.epoch", &*motion.epoch},
          {"zone.0.circle.center", &std::get<Circle>(zone.region).center.y},
          {"zone.0.circle.radius", &std::get<Circle>(zone.region).radius},
          {"zone.0.max_speed", &*zone.max_speed},
          {"zone.0.gravity", &zone.gravity->x},
          {"zone.0.table_deceleration", &*zone.table_deceleration},
          {"zone.0.linear_drag", &*zone.linear_drag}};
}

TEST(Validation, EveryNumberMustBeFiniteAndInRange) {
  using Limits = std::numeric_limits<double>;
  Scene scene = full_scene();
  EXPECT_NO_THROW(scene::check_scene(scene));
  for (const auto& [key, number] : numbers_of(scene)) {
    const double good = *number;
    for (const double bad : {Limits::quiet_NaN(), Limits::infinity(), -1e51, 1e51}) {
      *number = bad;
      EXPECT_TRUE(refused(scene, key)) << key << " = " << bad;
    }
    *number = good;
  }
}

TEST(Validation, MessagesNameTheBodyTheValueAndWhatIsAllowed) {
  EXPECT_TRUE(refused(with(Ball{.name = "cue", .radius = -1}), "ball.0.radius",
                      "ball \"cue\": radius is -1, but must be 0 or positive"));
  EXPECT_TRUE(refused(with(Ball{.material = {.restitution = 1.5}}), "ball.0.restitution", "kick"));
  const Scene after_a_group{.balls = {{.scatter = Scatter{5, unit_box}}, {.ball = {.mass = 0}}}};
  EXPECT_TRUE(refused(after_a_group, "ball.1.mass", "ball5"));
}

TEST(Validation, RefusesValuesThatMeanNothing) {
  EXPECT_TRUE(refused(with(Ball{.radius = 1e-51}), "ball.0.radius", "1e-50"));
  EXPECT_TRUE(refused(with(Ball{.spin = 1}), "ball.0.spin", "point"));
  EXPECT_TRUE(refused(with(BallEntry{.speed = -1}), "ball.0.speed"));
  EXPECT_TRUE(refused(with(BallEntry{.heading = 1}), "ball.0.heading", "speed"));
  EXPECT_TRUE(refused(with(BallEntry{.scatter = Scatter{0, unit_box}}), "ball.0.count"));
  EXPECT_TRUE(refused(with(BallEntry{.scatter = Scatter{UINT64_MAX, unit_box}}), "ball.0.count"));
  EXPECT_TRUE(refused(with(Zone{.region = unit_box, .max_speed = 1}), "zone.0.max_speed"));
  EXPECT_TRUE(refused({.until = -1}, "until"));
  for (const Path& path : {Path{{{.time = 1}, {.time = 1}}}, Path{{{.time = 2}, {.time = 1}}}}) {
    const Wall wall{.shape = ground, .motion = {.path = path}};
    EXPECT_TRUE(refused(with(wall), "wall.0.path.keys.1.time", "later"));
  }
}

TEST(Validation, RefusesKeysThatDoNotFitTheShape) {
  EXPECT_TRUE(refused(with(Wall{.shape = Segment{{}, {1, 0}}, .solid = true}), "wall.0.solid"));
  EXPECT_TRUE(refused(with(Wall{.shape = ground, .thickness = 1}), "wall.0.thickness"));
  EXPECT_TRUE(refused(with(Wall{.shape = unit_box, .one_way = true}), "wall.0.one_way"));
}

TEST(Validation, RefusesShapesWithoutExtent) {
  const auto wall = [](const Shape& shape) { return with(Wall{.shape = shape}); };
  EXPECT_TRUE(refused(wall(Line{{1, 2}, {1, 2}}), "wall.0.line", "[1, 2]"));
  EXPECT_TRUE(refused(wall(Segment{}), "wall.0.segment", "repeats"));
  EXPECT_TRUE(refused(wall(Polyline{{{0, 0}}}), "wall.0.polyline", "at least 2"));
  EXPECT_TRUE(refused(wall(Polyline{{{0, 0}, {1, 0}, {1, 0}}}), "wall.0.polyline", "repeats"));
  EXPECT_TRUE(refused(wall(Polygon{{{0, 0}, {1, 0}, {1, 1}, {0, 0}}}), "wall.0.polygon", "closes"));
  EXPECT_TRUE(
      refused(wall(Polygon{{{0.1, 0.3}, {0.2, 0.6}, {0.7, 2.1}}}), "wall.0.polygon", "area"));
  EXPECT_TRUE(refused(wall(Box{{0, 0}, {1, 0}}), "wall.0.box", "area"));
  EXPECT_TRUE(refused(wall(Circle{}), "wall.0.circle.radius"));
  EXPECT_TRUE(refused(wall(Arc{{}, 1, 2, 2}), "wall.0.arc", "length"));
}

TEST(Validation, OnlyAFilledPolygonMayNotCrossItself) {
  const Polygon bow_tie{{{0, 0}, {1, 1}, {1, 0}, {0, 1}}};
  const Polygon comb{{{0, 0}, {3, 0}, {3, 2}, {2, 2}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}};
  EXPECT_TRUE(refused(with(Wall{.shape = bow_tie, .solid = true}), "wall.0.polygon", "crosses"));
  EXPECT_TRUE(refused(with(Zone{.region = bow_tie}), "zone.0.polygon", "crosses"));
  EXPECT_NO_THROW(scene::check_scene(with(Wall{.shape = bow_tie})));
  EXPECT_NO_THROW(scene::check_scene(with(Wall{.shape = comb, .solid = true})));
}

TEST(Validation, NamesMustDiffer) {
  const auto group = [](const char* name, std::uint64_t count) {
    return BallEntry{.ball = {.name = name}, .scatter = Scatter{count, unit_box}};
  };
  EXPECT_TRUE(refused({.balls = {group("a", 11), group("a1", 1)}}, "ball.1.name", "a10"));
  EXPECT_NO_THROW(scene::check_scene({.balls = {group("a", 10), group("a1", 1)}}));
  EXPECT_TRUE(refused({.balls = {{.ball = {.name = "ball2"}}, group("", 2)}}, "ball.0.name"));
  EXPECT_TRUE(refused({.walls = {{"rail", ground}, {"rail", ground}}}, "wall.1.name", "rail"));
  EXPECT_TRUE(refused({.zones = {{"", unit_box}, {"zone0", unit_box}}}, "zone.1.name"));
}

}  // namespace
}  // namespace carom
