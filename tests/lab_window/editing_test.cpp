#include <QComboBox>
#include <QLabel>

#include "lab_fixture.hpp"

namespace carom::lab {
namespace {

using testing::Contains;
using testing::HasSubstr;

TEST_F(Window, ADragOfABallIsOneStepOfUndo) {
  drag({640, 240}, {400, 200});
  EXPECT_EQ(shown("position"), "(400, 200)");
  EXPECT_EQ(scene().balls[0].ball.position, (Vec2{400, 200}));
  key(Qt::Key_Z, Qt::ControlModifier);
  EXPECT_EQ(shown("position"), "(640, 240)");
  EXPECT_FALSE(lab.document().can_undo());
  key(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
  EXPECT_EQ(shown("position"), "(400, 200)");
}

TEST_F(Window, TheArrowSetsTheVelocityEvenToZero) {
  const Vec2 center{640, 240};
  drag(center + Vec2{-0.5, -2} * 60, center);  // the arrow is a second's way
  EXPECT_EQ(shown("velocity"), "(0, 0)");
  EXPECT_EQ(shown("speed"), "0");
  EXPECT_THAT(texts(), Contains("v = 0"));
  drag(center + Vec2{120, 0}, center + Vec2{-180, 0});
  EXPECT_EQ(shown("velocity"), "(-3, 0)");
}

TEST_F(Window, AWallWhosePointsCoincideIsRefusedWithTheReason) {
  drag({80, 420}, {720, 420});
  EXPECT_THAT(problem(), HasSubstr("Not changed"));
  EXPECT_TRUE(child<QLabel>("banner")->isVisible());
  const Shape halfway = Line{{720, 420}, {400, 420}};
  EXPECT_EQ(scene().walls[0].shape, halfway);
  EXPECT_EQ(world().wall(world().walls()[0]).shape, halfway);
  EXPECT_EQ(shown("velocity"), "(-0.5, -2)");
}

TEST_F(Window, TheBannerDoesNotShiftTheSceneUnderThePointer) {
  const Vec2 pixel = camera().to_pixels({720, 420});
  const int height = canvas->height();
  mouse(QEvent::MouseButtonPress, {80, 420});
  mouse(QEvent::MouseMove, {720, 420});
  ASSERT_TRUE(QTest::qWaitFor([&] { return canvas->height() < height; }));
  EXPECT_TRUE(almost_equal(camera().to_pixels({720, 420}), pixel, 1e-9));
}

TEST_F(Window, ADraggedPointPushesTheBallOutWithoutAKick) {
  drag({720, 420}, {720, 300});
  const Vec2 normal = *normalize(perp(Vec2{80, 420} - Vec2{720, 300}));
  EXPECT_NEAR(dot(ball().position - Vec2{720, 300}, normal), 120, 1e-6);
  EXPECT_EQ(shown("velocity"), "(-0.5, -2)");
}

TEST_F(Window, AWallDraggedInPlayHitsWithItsSpeed) {
  open(ball_and_bat);
  key(Qt::Key_P);
  mouse(QEvent::MouseButtonPress, {5, 0});
  for (int frame = 1; frame <= 15; ++frame) {
    mouse(QEvent::MouseMove, {5 - 0.3 * frame, 0});
    play_frames(1);
  }
  mouse(QEvent::MouseButtonRelease, {0.5, 0});
  play_frames(1);
  EXPECT_EQ(shown("velocity"), "(-36, 0)");  // twice the bat's 0.3 * 60
  EXPECT_NEAR(std::get<Segment>(scene().walls[0].shape).from.x, 0.5, 1e-9);
  key(Qt::Key_Z, Qt::ControlModifier);
  EXPECT_FALSE(lab.document().modified());
}

TEST_F(Window, AWallDraggedWhilePausedOnlyPushes) {
  open(ball_and_bat);
  drag({5, 0}, {0.5, 0});
  EXPECT_EQ(shown("position"), "(-0.5, 0)");
  EXPECT_EQ(shown("speed"), "0");
}

TEST_F(Window, AddsAndDeletesBallsAndWalls) {
  key(Qt::Key_B);
  click({200, 300});
  key(Qt::Key_W);
  drag({100, 100}, {300, 120});
  ASSERT_EQ(world().balls().size(), 2U);
  ASSERT_EQ(world().walls().size(), 2U);
  EXPECT_EQ(scene().balls[1].ball.position, (Vec2{200, 300}));
  EXPECT_EQ(scene().walls[1].shape, (Shape{Segment{{100, 100}, {300, 120}}}));
  key(Qt::Key_Delete);
  click({200, 300});
  key(Qt::Key_Delete);
  EXPECT_EQ(world().balls().size(), 1U);
  EXPECT_EQ(world().walls().size(), 1U);
  EXPECT_FALSE(lab.document().modified());
}

TEST_F(Window, AnEditEarlierOnTheTimelineKeepsLaterOnes) {
  key(Qt::Key_Right);
  key(Qt::Key_B);
  click({200, 100});
  key(Qt::Key_Left);
  EXPECT_EQ(world().balls().size(), 1U);
  drag({640, 240}, {600, 240});
  ASSERT_EQ(world().balls().size(), 2U);
  EXPECT_EQ(world().state(world().balls()[1]).position, (Vec2{200, 100}));
}

TEST_F(Window, APropertyChangesTheRunningBallWhereItIs) {
  key(Qt::Key_Right);
  click({640, 240});
  const Vec2 position = ball().position;
  enter("radius", "50");
  EXPECT_EQ(scene().balls[0].ball.radius, 50);
  EXPECT_EQ(world().ball(world().balls()[0]).radius, 50);
  EXPECT_EQ(ball().position, position);
  EXPECT_EQ(shown("time"), "1");
}

TEST_F(Window, ABigGroupLoadsAndIsEditedAsOne) {
  open(R"(view = { bounds = [[0, 0], [40, 40]] }
[[ball]]
count = 400
region = [[0, 0], [20, 20]]
radius = 0.3
)");
  ASSERT_EQ(world().balls().size(), 400U);
  const Vec2 first = ball().position;
  drag(first, first + Vec2{10, 0});
  settle();
  EXPECT_EQ(child<QComboBox>("subject")->currentText(), "Group of 400 balls");
  EXPECT_NEAR(ball().position.x, first.x + 10, 1e-9);
  key(Qt::Key_Delete);
  EXPECT_TRUE(world().balls().empty());
}

}  // namespace
}  // namespace carom::lab
