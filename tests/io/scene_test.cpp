#include <gmock/gmock.h>

#include <bit>
#include <limits>
#include <numbers>
#include <random>

#include "carom/io.hpp"
#include "scratch_folder.hpp"

namespace carom {
namespace {

using std::numbers::pi;
using testing::HasSubstr;

constexpr const char* every_key = R"(
format = 1
until = 12.5
max_impacts = 1e3
gravity = [0, -9.81]
wrap = [[0, 0], [8, 6]]
ball_collisions = false
table_deceleration = 0.25
linear_drag = 0.125
view = {y_down = true, bounds = [[-1, -2], [3, 4]], speed = 60}

[[ball]]
name = "玉 \"1\"\n\\ \u007f"
position = [1, 2]
velocity = [3, -4]
radius = 0.5
mass = 2
spin = -3
inertia_factor = 0.4
restitution = 0.9
friction = 0.2
tangential_restitution = 0.3
rolling_resistance = 0.01
table_deceleration = 0
linear_drag = 0.5

[[ball]]
count = 20
region = [[0, 0], [5, 5]]
layout = "hex"
seed = "18446744073709551615"
radius = 0.1
speed = 2
heading = "90 deg"

[[wall]]
name = "plate"
line = [[0, 0], [1, 0]]
one_way = true
kick = 1.5
restitution = 1
velocity = [0.5, 0]
oscillate = {amplitude = [0, 0.1], angular_frequency = 7, phase = "180°"}
rotate = {pivot = [1, 1], rate = -2}
path = {keys = [{time = 0}, {time = 2, offset = [1, 0], angle = "0.5 rad"}], pivot = [2, 3], repeat = true}
epoch = 0

[[wall]]
segment = [[0, 1], [2, 3]]
thickness = 0.2
[[wall]]
polyline = [[0, 0], [1, 1], [2, 0]]
[[wall]]
polygon = [[0, 0], [2, 0], [1, 1]]
solid = true
[[wall]]
box = [[0, 0], [2, 3]]
[[wall]]
circle = {center = [1, 2], radius = 3}
[[wall]]
arc = {center = [1, 2], radius = 3, from = "-45deg", to = 1}

[[zone]]
name = "cup"
circle = {center = [4, 4], radius = 1}
absorb = true
max_speed = 1.5
[[zone]]
box = [[0, 0], [1, 1]]
gravity = [0, 0]
table_deceleration = 3
linear_drag = 4
[[zone]]
polygon = [[0, 0], [2, 0], [1, 1]]
)";

Scene every_feature() {
  Scene scene{.settings = {{0, -9.81}, Box{{0, 0}, {8, 6}}, false, 0.25, 0.125, 1000},
              .until = 12.5,
              .view = {true, Box{{-1, -2}, {3, 4}}, 60}};
  scene.balls = {
      {.ball =
           {"玉 \"1\"\n\\ \x7f", {1, 2}, {3, -4}, 0.5, 2, -3, 0.4, {0.9, 0.2, 0.3, 0.01}, 0, 0.5}},
      {.ball = {.radius = 0.1},
       .speed = 2,
       .heading = pi / 2,
       .scatter = Scatter{20, {{0, 0}, {5, 5}}, Layout::hexagonal},
       .seed = std::numeric_limits<std::uint64_t>::max()}};
  const Motion motion{{0.5, 0},
                      Oscillation{{0, 0.1}, 7, pi},
                      Rotation{{1, 1}, -2},
                      Path{{{0, {0, 0}, 0}, {2, {1, 0}, 0.5}}, {2, 3}, true},
                      0};
  const Polygon triangle{{{0, 0}, {2, 0}, {1, 1}}};
  scene.walls = {{.name = "plate",
                  .shape = Line{{0, 0}, {1, 0}},
                  .one_way = true,
                  .kick = 1.5,
                  .material = {.restitution = 1},
                  .motion = motion},
                 {.shape = Segment{{0, 1}, {2, 3}}, .thickness = 0.2},
                 {.shape = Polyline{{{0, 0}, {1, 1}, {2, 0}}}},
                 {.shape = triangle, .solid = true},
                 {.shape = Box{{0, 0}, {2, 3}}},
                 {.shape = Circle{{1, 2}, 3}},
                 {.shape = Arc{{1, 2}, 3, -pi / 4, 1}}};
  scene.zones = {
      {.name = "cup", .region = Circle{{4, 4}, 1}, .absorb = true, .max_speed = 1.5},
      {.region = Box{{0, 0}, {1, 1}}, .gravity = Vec2{}, .table_deceleration = 3, .linear_drag = 4},
      {.region = triangle}};
  return scene;
}

TEST(ReadScene, ReadsEveryKey) {
  EXPECT_EQ(parse_scene(every_key, SceneFormat::toml), every_feature());
}

TEST(ReadScene, AcceptsByteOrderMarksAndWindowsLineEnds) {
  const Scene wanted{.until = 2};
  EXPECT_EQ(parse_scene("\xEF\xBB\xBF# note\r\nuntil = 2\r\n", SceneFormat::toml), wanted);
  EXPECT_EQ(parse_scene("\xEF\xBB\xBF{\r\n// note\r\n\"until\": 2\r\n}", SceneFormat::json),
            wanted);
}

TEST(ReadScene, AcceptsUtf16) {
  std::string little;
  std::string big;
  for (const char16_t unit :
       std::u16string_view(u"\uFEFF[[ball]]\nname='é玉🎱'\nposition=[0,0]\nradius=1")) {
    little += {static_cast<char>(unit), static_cast<char>(unit >> 8U)};
    big += {static_cast<char>(unit >> 8U), static_cast<char>(unit)};
  }
  EXPECT_EQ(parse_scene(little, SceneFormat::toml).balls.at(0).ball.name, "é玉🎱");
  EXPECT_EQ(parse_scene(big, SceneFormat::toml).balls.at(0).ball.name, "é玉🎱");
}

TEST(ReadScene, BracketsAndDotsInNamesAndCommentsAreNotNesting) {
  const std::string name = std::string(100, '[') + std::string(100, '.');
  const std::string text =
      "# it's " + name + "\n[[ball]]\nposition=[0,0]\nradius=1\nname=\"\\\"" + name + '"';
  EXPECT_EQ(parse_scene(text, SceneFormat::toml).balls.at(0).ball.name, '"' + name);
}

TEST(WriteScene, RoundTripsEveryKeyAndTheEmptyScene) {
  for (const SceneFormat format : {SceneFormat::toml, SceneFormat::json}) {
    EXPECT_EQ(parse_scene(to_text(every_feature(), format), format), every_feature());
    EXPECT_EQ(parse_scene(to_text({}, format), format), Scene{});
  }
}

TEST(WriteScene, StatesTheFormat) {
  EXPECT_EQ(to_text({}, SceneFormat::toml), "format = 1\n");
  EXPECT_THAT(to_text({}, SceneFormat::json), HasSubstr("\"format\": 1"));
}

TEST(WriteScene, KeepsEveryBitOfANumber) {
  Scene scene;
  const auto add = [&](double x) { scene.balls.push_back({.ball = {.position = {x, 0}}}); };
  for (const double x : {-0.0, 5e-324, 0x1p53, -0x1p53 - 2, 0x1p63, 0x1p64, 1e15, 1e16}) add(x);
  std::mt19937_64 random(1);
  while (scene.balls.size() < 500) {
    const auto x = std::bit_cast<double>(random());
    if (std::fabs(x) < 1e40) add(x);
  }
  for (const SceneFormat format : {SceneFormat::toml, SceneFormat::json}) {
    const Scene back = parse_scene(to_text(scene, format), format);
    for (std::size_t i = 0; i < scene.balls.size(); ++i) {
      EXPECT_EQ(std::bit_cast<std::uint64_t>(back.balls.at(i).ball.position.x),
                std::bit_cast<std::uint64_t>(scene.balls[i].ball.position.x));
    }
  }
}

TEST(SaveScene, TakesTheFormatFromTheExtensionOrElseTheContent) {
  const test::ScratchFolder folder;
  save_scene(every_feature(), folder / "a.JSON");
  save_scene(every_feature(), folder / "a.scene");
  EXPECT_THAT(folder.read("a.JSON"), testing::StartsWith("{"));
  EXPECT_THAT(folder.read("a.scene"), testing::StartsWith("format = 1"));
  folder.write("b.scene", folder.read("a.JSON"));
  for (const char* name : {"a.JSON", "a.scene", "b.scene"}) {
    EXPECT_EQ(load_scene(folder / name), every_feature());
  }
}

TEST(SaveScene, ASceneThatCouldNotBeReadBackLeavesTheOldFile) {
  const test::ScratchFolder folder;
  folder.write("a.toml", "old");
  EXPECT_THROW(save_scene({.until = std::nan("")}, folder / "a.toml"), Error);
  EXPECT_THROW(save_scene({.balls = {{.ball = {.name = "\xFF"}}}}, folder / "a.toml"), Error);
  EXPECT_EQ(folder.read("a.toml"), "old");
}

TEST(SceneText, LayersAreListsOfBitNumbers) {
  const Scene scene = parse_scene(
      "on_crush = 'absorb'\n[[ball]]\nposition = [0, 0]\nradius = 1\nlayers = [1, 31]\n"
      "[[wall]]\nline = [[0, -2], [1, -2]]\ncollides_with = []",
      SceneFormat::toml);
  EXPECT_EQ(scene.settings.on_crush, OnCrush::absorb);
  EXPECT_EQ(scene.balls[0].ball.layers, (Layers{.on = 0x8000'0002}));
  EXPECT_EQ(scene.walls[0].layers, (Layers{.collides_with = 0}));
  for (const SceneFormat format : {SceneFormat::toml, SceneFormat::json}) {
    EXPECT_EQ(parse_scene(to_text(scene, format), format), scene);
  }
}

}  // namespace
}  // namespace carom
