// Editing, saving and reloading a scene.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <map>

#include "carom/io.hpp"
#include "io/files/input_file.hpp"
#include "io/scratch_folder.hpp"
#include "model/document.hpp"
#include "model/property_edits.hpp"

namespace carom::lab {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

constexpr std::string_view commented = R"(# Two balls.
until = 3  # seconds

# The first.
[[ball]]
name = "not # a comment"
position = [0, 1]
radius = 0.1

# The second.
[[ball]]
position = [1, 1]
radius = 0.2  # larger
)";

class Documents : public testing::Test {
 protected:
  void SetUp() override { std::ofstream(path_) << commented; }

  test::ScratchFolder folder_;
  std::filesystem::path path_ = folder_ / "scene.toml";
};

TEST_F(Documents, SavingKeepsCommentsWithTheirBodies) {
  Document document = Document::open(path_);
  document.save(path_);
  EXPECT_EQ(io::read_file(path_), commented);
  Scene scene = document.scene();
  scene.balls.erase(scene.balls.begin());
  document.change(scene);
  EXPECT_TRUE(document.modified());
  document.save(path_);
  EXPECT_FALSE(document.modified());
  EXPECT_FALSE(document.check_disk());
  const std::string text = io::read_file(path_);
  EXPECT_THAT(text, StartsWith("# Two balls.\n# The first.\n"));
  EXPECT_THAT(text, HasSubstr("# seconds\nuntil"));
  EXPECT_THAT(text, HasSubstr("# The second.\n[[ball]]"));
  EXPECT_THAT(text, HasSubstr("# larger\nradius = 0.2"));
  EXPECT_EQ(load_scene(path_), scene);
  document.save(folder_ / "scene.json");
  EXPECT_THAT(io::read_file(folder_ / "scene.json"), HasSubstr("// larger"));
}

TEST_F(Documents, ADragIsOneStepOfUndo) {
  Document document = Document::open(path_);
  Scene scene = document.scene();
  for (const double x : {2.0, 3.0}) {
    scene.balls[0].ball.position.x = x;
    document.change(scene, x > 2);
  }
  document.undo();
  EXPECT_FALSE(document.modified());
  document.redo();
  EXPECT_EQ(document.scene(), scene);
}

TEST_F(Documents, AnOutsideEditIsSeenOnceAndABadOneChangesNothing) {
  Document document = Document::open(path_);
  std::ofstream(path_) << "until = 7";
  EXPECT_TRUE(document.check_disk());
  EXPECT_FALSE(document.check_disk());
  document.reload();
  EXPECT_EQ(document.scene().until, 7);
  std::ofstream(path_) << "until = ";
  EXPECT_THROW(document.reload(), Error);
  document.undo();
  EXPECT_EQ(document.scene().until, 3);
}

TEST(Properties, AreReadLikeAFileAndRoundTrip) {
  Scene scene = parse_scene(commented, SceneFormat::toml);
  const Subject ball{Subject::Kind::ball, 1};
  scene = with_property(with_property(scene, ball, "speed", "2"), ball, "heading", "90 deg");
  EXPECT_NEAR(scene.balls[1].heading.value_or(0), 1.5707963267948966, 1e-15);
  EXPECT_THROW(with_property(scene, ball, "restitution", "2"), Error);
  scene.walls.push_back({.shape = Segment{{0, 0}, {1, 0}}});
  const Subject wall{Subject::Kind::wall, 0};
  scene = with_property(scene, wall, "path", "{keys = [{time = 0}, {time = 1, offset = [1, 0]}]}");
  for (const Subject subject : {Subject{}, Subject{Subject::Kind::ball, 0}, ball, wall}) {
    for (const Property& property : properties_of(scene, subject)) {
      // What the form shows is what is in effect, so stating it changes nothing.
      const std::vector<std::string>& values = property.values;
      if (property.kind > Property::Kind::text) continue;
      const bool pair = values.size() == 2 && !values[0].empty();
      const std::string text = pair ? "[" + values[0] + ", " + values[1] + "]" : values[0];
      EXPECT_EQ(with_property(scene, subject, property.key, text), scene) << property.key;
    }
  }
}

TEST(Properties, EachOptionCanBeSwitchedOnAndOff) {
  const Scene scene{.balls = {{.ball = {.radius = 1}}},
                    .walls = {{.shape = Segment{{0, 5}, {1, 5}}}},
                    .zones = {{.region = Circle{{9, 9}, 1}}}};
  const Box sight{{-10, -10}, {10, 10}};
  using Kind = Subject::Kind;
  for (const Subject subject :
       {Subject{Kind::zone}, Subject{Kind::wall}, Subject{Kind::ball}, Subject{}}) {
    for (const Property& property : properties_of(scene, subject)) {
      if (property.kind != Property::Kind::option) continue;
      const Scene on = with_option(scene, subject, property.key, true, sight);
      EXPECT_NE(on, scene) << property.key;
      EXPECT_EQ(with_option(on, subject, property.key, false, sight), scene) << property.key;
    }
  }
}

}  // namespace
}  // namespace carom::lab
