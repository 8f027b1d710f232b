// Driven walls, resistance and zones, as set in the side panel.

#include "lab_fixture.hpp"

namespace carom::lab {
namespace {

class Panel : public Window {
 protected:
  void play_a_second() {
    key(Qt::Key_P);
    play_frames(60);
    ASSERT_NEAR(world().time(), 1, 1e-12);
  }
};

TEST_F(Panel, DrivesAWall) {
  open(ball_and_bat);
  click({5, 2});
  for (const char* option : {"option.oscillate", "option.rotate", "option.path"}) click_on(option);
  enter("oscillate.amplitude", "0");
  enter("oscillate.amplitude.y", "2");
  enter("oscillate.angular_frequency", "3");
  enter("rotate.pivot", "0");
  enter("rotate.rate", "0.25");
  enter("path.keys.1.offset", "0.5");
  play_a_second();
  const Pose pose = world().pose(world().walls()[0]);
  EXPECT_NEAR(pose.angle, 0.25, 1e-9);
  EXPECT_TRUE(almost_equal(pose.offset, {0.5, 2 * std::sin(3.0)}, 1e-9));
}

TEST_F(Panel, SetsRollingResistance) {
  open(R"(gravity = [0, -10]
view = { bounds = [[-10, -10], [10, 10]] }
ball = [{ position = [0, 1], velocity = [3, 0], spin = -3, radius = 1, friction = 1 }]
wall = [{ line = [[-8, 0], [8, 0]] }]
)");
  click({-5, 0});
  click_on("all_keys");
  enter("rolling_resistance", "0.15");
  play_a_second();
  EXPECT_NEAR(ball().velocity.x, 3 - 0.15 * 10 / 1.5, 1e-9);
}

TEST_F(Panel, SetsTheScenesDrag) {
  open(ball_and_bat);
  click({0, 0});
  enter("velocity", "-2");
  click({0, 8});
  enter("linear_drag", "0.5");
  play_a_second();
  EXPECT_NEAR(ball().velocity.x, -2 * std::exp(-0.5), 1e-9);
}

TEST_F(Panel, AddsEditsAndDeletesAZone) {
  open(ball_and_bat);
  key(Qt::Key_Z);
  drag({-4, -4}, {4, 4});
  ASSERT_EQ(scene().zones.size(), 1U);
  EXPECT_EQ(scene().zones[0].region, (Region{Box{{-4, -4}, {4, 4}}}));
  enter("gravity.y", "3");
  enter("table_deceleration", "1");
  play_a_second();
  EXPECT_TRUE(almost_equal(ball().velocity, {0, 2}, 1e-9));
  key(Qt::Key_Delete);
  EXPECT_TRUE(world().zones().empty());
  EXPECT_FALSE(lab.document().modified());
}

TEST_F(Panel, AnEarlierEditKeepsAZoneAddedLater) {
  open(ball_and_bat);
  key(Qt::Key_Right);
  key(Qt::Key_Z);
  drag({-8, -8}, {-4, -4});
  key(Qt::Key_Left);
  EXPECT_TRUE(world().zones().empty());
  drag({0, 0}, {0, 2});
  EXPECT_EQ(world().zones().size(), 1U);
}

}  // namespace
}  // namespace carom::lab
