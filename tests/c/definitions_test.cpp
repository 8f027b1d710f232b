// Structs and JSON say the same thing, and what is set can be got back.
#include <array>

#include "support.hpp"

namespace carom::test {
namespace {

using nlohmann::json;

TEST(Definitions, DefaultsAreThoseOfAScene) {
  carom_world* made = nullptr;
  const carom_settings settings = usual(carom_default_settings);
  EXPECT_OK(carom_world_create(&settings, sizeof settings, &made));
  const Owned world = own(made);
  EXPECT_EQ(keys_of(world, 0), json::object());

  const carom_ball ball = usual(carom_default_ball);
  EXPECT_EQ(ball.mass, 1);
  EXPECT_EQ(ball.restitution, CAROM_UNSET);
  carom_id id = 0;
  EXPECT_OK(carom_add_ball(made, &ball, sizeof ball, &id));
  json keys = keys_of(world, id);
  keys.erase("name");
  EXPECT_EQ(keys, R"({"position": [0, 0], "radius": 0})"_json);
}

TEST(Definitions, EachMemberOfABallIsItsKey) {
  const Owned world = from_scene("");
  carom_ball ball = usual(carom_default_ball);
  ball.name = "b";
  ball.position = {1, 2};
  ball.velocity = {3, 4};
  ball.radius = 0.5;
  ball.mass = 6;
  ball.spin = 7;
  ball.inertia_factor = 0.4;
  ball.restitution = 0.1;
  ball.friction = 0.2;
  ball.tangential_restitution = 0.3;
  ball.rolling_resistance = 0.05;
  ball.table_deceleration = 8;
  ball.linear_drag = 9;
  ball.layers = 2;
  ball.collides_with = 5;
  ball.angle = 0.25;
  ball.grow = {1, 0.125};
  ball.force = {10, 11};
  ball.user_data = UINT64_MAX;
  const json wanted = R"({"name": "b", "position": [1, 2], "velocity": [3, 4], "radius": 0.5,
      "mass": 6, "spin": 7, "inertia_factor": 0.4, "restitution": 0.1, "friction": 0.2,
      "tangential_restitution": 0.3, "rolling_resistance": 0.05, "table_deceleration": 8,
      "linear_drag": 9, "layers": [1], "collides_with": [0, 2], "angle": 0.25,
      "grow": {"to": 1, "rate": 0.125}, "force": [10, 11], "user_data": 18446744073709551615})"_json;
  carom_id id = 0;
  EXPECT_OK(carom_add_ball(world.get(), &ball, sizeof ball, &id));
  EXPECT_EQ(keys_of(world, id), wanted);

  carom_ball got;
  EXPECT_OK(carom_get_ball(world.get(), id, &got, sizeof got));
  const carom_id other = add(world, CAROM_BALL, R"({"radius": 1})");
  EXPECT_OK(carom_set_ball(world.get(), other, &got, sizeof got));
  EXPECT_EQ(keys_of(world, other), wanted);
}

TEST(Definitions, EachShapeIsItsKeyAndComesBack) {
  const std::array<carom_vec2, 4> points{{{0, 0}, {1, 0}, {1, 1}, {0, 2}}};
  const std::array<double, 4> bulges{0.5, 0, 0, 0};
  const std::uint64_t start = 2;
  const auto shape = [&](carom_shape_kind kind) {
    return carom_shape{kind,
                       0,
                       {1, 2},
                       {3, 4},
                       {5, 6},
                       {2, 1},
                       7,
                       0.5,
                       2,
                       0.01,
                       "M0 0Q1 1 2 0",
                       points.data(),
                       bulges.data(),
                       4,
                       &start,
                       kind == CAROM_POLYLINE ? 1U : 0U};
  };
  const std::vector<std::pair<carom_shape_kind, json>> cases{
      {CAROM_LINE, R"({"line": [[1, 2], [3, 4]]})"_json},
      {CAROM_SEGMENT, R"({"segment": [[1, 2], [3, 4]]})"_json},
      {CAROM_BOX, R"({"box": [[1, 2], [3, 4]]})"_json},
      {CAROM_POLYLINE, R"({"polyline": [[[0, 0, 0.5], [1, 0]], [[1, 1], [0, 2]]]})"_json},
      {CAROM_POLYGON, R"({"polygon": [[0, 0, 0.5], [1, 0], [1, 1], [0, 2]]})"_json},
      {CAROM_CIRCLE, R"({"circle": {"center": [5, 6], "radius": 7}})"_json},
      {CAROM_ARC, R"({"arc": {"center": [5, 6], "radius": 7, "from": 0.5, "to": 2}})"_json},
      {CAROM_ELLIPSE,
       R"({"ellipse": {"center": [5, 6], "radii": [2, 1], "angle": 0.5}, "tolerance": 0.01})"_json},
      {CAROM_OUTLINE, R"({"outline": "M0 0Q1 1 2 0", "tolerance": 0.01})"_json}};
  for (const auto& [kind, wanted] : cases) {
    const Owned world = from_scene("");
    carom_wall wall = usual(carom_default_wall);
    wall.shape = shape(kind);
    carom_id id = 0;
    EXPECT_OK(carom_add_wall(world.get(), &wall, sizeof wall, &id));
    EXPECT_OK(carom_get_wall(world.get(), id, &wall, sizeof wall));
    EXPECT_EQ(wall.shape.kind, kind);
    EXPECT_EQ(wall.shape.closed != 0, kind == CAROM_POLYGON || kind == CAROM_ELLIPSE);
    EXPECT_OK(carom_set_wall(world.get(), id, &wall, sizeof wall));
    json keys = keys_of(world, id);
    for (const char* key : {"name", "epoch"}) keys.erase(key);
    EXPECT_EQ(keys, wanted);
  }
}

TEST(Definitions, MotionsOfAZoneCombine) {
  const Owned world = from_scene("");
  const std::array<carom_keyframe, 2> keys{{{0, {0, 0}, 0}, {2, {0, 6}, 0}}};
  carom_zone zone = usual(carom_default_zone);
  zone.region.kind = CAROM_CIRCLE;
  zone.region.radius = 1;
  zone.velocity = {2, 0};
  zone.oscillate.amplitude = {3, 0};  // the phase and the pivots stay unset
  zone.oscillate.angular_frequency = 0.5;
  zone.rotate.rate = 0.25;
  zone.path.keys = {keys.data(), keys.size()};
  carom_id id = 0;
  EXPECT_OK(carom_add_zone(world.get(), &zone, sizeof zone, &id));
  advance_to(world, 1);
  EXPECT_OK(carom_get_zone(world.get(), id, &zone, sizeof zone));
  EXPECT_EQ(zone.epoch, 0);
  EXPECT_EQ(zone.gravity.x, CAROM_UNSET);
  zone.gravity = {0, -1};
  EXPECT_OK(carom_set_zone(world.get(), id, &zone, sizeof zone));
  EXPECT_EQ(keys_of(world, id)["gravity"], "[0, -1]"_json);

  carom_pose pose;
  EXPECT_OK(carom_get_pose(world.get(), id, &pose));
  EXPECT_THAT(pose.offset, IsAt(2 + 3 * std::sin(0.5), 3));
  EXPECT_NEAR(pose.angle, 0.25, 1e-12);
}

TEST(Definitions, SettingsGoBothWays) {
  const Owned world = from_scene("");
  carom_settings settings = usual(carom_default_settings);
  settings.gravity = {1, 2};
  settings.wrap = {{0, 0}, {3, 4}};
  settings.ball_collisions = 0;
  settings.on_crush = CAROM_ON_CRUSH_ABSORB;
  settings.table_deceleration = 5;
  settings.linear_drag = 6;
  settings.max_impacts = 7;
  settings.max_overlap = 0.1;
  EXPECT_OK(carom_set_settings(world.get(), &settings, sizeof settings));
  EXPECT_EQ(keys_of(world, 0), R"({"gravity": [1, 2], "wrap": [[0, 0], [3, 4]],
      "ball_collisions": false, "on_crush": "absorb", "table_deceleration": 5, "linear_drag": 6,
      "max_impacts": 7, "max_overlap": 0.1})"_json);

  EXPECT_OK(carom_set_json(world.get(), 0, R"({"max_impacts": null, "gravity": [0, -1]})"));
  carom_settings got;
  EXPECT_OK(carom_get_settings(world.get(), &got, sizeof got));
  EXPECT_EQ(got.max_impacts, CAROM_UNLIMITED);
  EXPECT_THAT(got.gravity, IsAt(0, -1));
  EXPECT_THAT(got.wrap.opposite, IsAt(3, 4));
}

TEST(Definitions, JsonChangesOnlyWhatItStates) {
  const Owned world = from_scene("");
  const carom_id wall = add(world, CAROM_WALL, R"({"name": "w", "outline": "M0 0Q1 1 2 0",
      "tolerance": 0.01, "kick": 2, "velocity": [1, 0]})");
  advance_to(world, 3);
  EXPECT_OK(carom_set_json(world.get(), wall, R"({"segment": [[0, 0], [1, 0]]})"));
  EXPECT_EQ(keys_of(world, wall), R"({"name": "w", "segment": [[0, 0], [1, 0]], "kick": 2,
      "velocity": [1, 0], "epoch": 0})"_json);
  EXPECT_OK(carom_set_json(world.get(), wall, R"({"velocity": [2, 0]})"));
  EXPECT_EQ(keys_of(world, wall)["epoch"], 3);
}

TEST(Definitions, JsonBringsAnAbsorbedBallBackOnlyWithAPosition) {
  const Owned world = from_scene("zone = [{box = [[1, -1], [2, 1]], absorb = true}]");
  const carom_id ball = add(world, CAROM_BALL, R"({"radius": 0, "velocity": [1, 0]})");
  advance_to(world, 2);
  EXPECT_OK(carom_set_json(world.get(), ball, R"({"mass": 2})"));
  EXPECT_EQ(state_of(world, ball).status, CAROM_ABSORBED);
  EXPECT_OK(carom_set_json(world.get(), ball, R"({"position": [5, 0]})"));
  EXPECT_EQ(state_of(world, ball).status, CAROM_FLYING);
}

}  // namespace
}  // namespace carom::test
