#include "shown.hpp"
#include "views/frames_view.hpp"
#include "views/friction_view.hpp"

namespace carom::lab {
namespace {

using Frames = ViewTest<FramesView>;
using Friction = ViewTest<FrictionView>;

TEST_F(Frames, ExplainsTheThreeAnswersAndTheWork) {
  EXPECT_TRUE(says("-2 Ignores the bat's speed"));
  EXPECT_TRUE(says("-10 What the bat sees"));
  EXPECT_TRUE(says("-18 The true result"));
  EXPECT_EQ(value("impulse on the ball"), "-20");
  EXPECT_EQ(value("= work of the bat"), "160");  // (18^2 - 2^2) / 2
  EXPECT_TRUE(says("bat -8 ball 2 ") && says("bat 0 ball 10 "));
  view.show_moment(view.film_length());
  EXPECT_TRUE(says("bat -8 ball -18 ") && says("bat 0 ball -10 "));
}

TEST_F(Frames, AFreeBatGivesLess) {
  slide(view, "frames_mass", Qt::Key_Left, 8);
  ASSERT_EQ(value("bat's mass (ball: 1)"), "4");
  EXPECT_TRUE(says("-14 The true result"));     // 2 - 2 * 10 * 4 / 5
  EXPECT_EQ(value("= work of the bat"), "96");  // 4 * (8^2 - 4^2) / 2
  expect_legible(view);
  slide(view, "frames_restitution", Qt::Key_Home);
  EXPECT_TRUE(says("-6 The true result"));       // (2 - 32) / 5
  EXPECT_EQ(value("lost in the impact"), "40");  // 4 / 5 * 10^2 / 2
  press(Qt::Key_R);
  EXPECT_TRUE(says("-18 The true result"));
}

TEST_F(Frames, ADeadBallIsCarriedAlong) {
  slide(view, "frames_restitution", Qt::Key_Home);
  EXPECT_TRUE(says("-8 The true result"));
  EXPECT_EQ(value("= work of the bat"), "80");   // -10 * -8
  EXPECT_EQ(value("lost in the impact"), "50");  // 10^2 / 2
}

TEST_F(Frames, SaysWhenNothingMeets) {
  slide(view, "frames_ball", Qt::Key_Left, 4);
  slide(view, "frames_bat", Qt::Key_Right, 16);
  EXPECT_TRUE(says("A ball at 0, a bat at 0"));
  EXPECT_TRUE(says("there is no impact"));
  EXPECT_EQ(value("= work of the bat"), "0");
}

TEST_F(Frames, RunsOnlyWhileVisibleAndNotPaused) {
  const auto moves = [&] {
    const double start = view.moment();
    QTest::qWait(60);
    return view.moment() != start;
  };
  EXPECT_TRUE(QTest::qWaitFor(moves));
  press(Qt::Key_P);
  EXPECT_TRUE(says("paused"));
  EXPECT_FALSE(moves());
  press(Qt::Key_P);
  EXPECT_TRUE(QTest::qWaitFor(moves));
  view.hide();
  EXPECT_FALSE(moves());
}

// The disc lands at (5, -6) and slips at 5 + 16 * 0.25. To stop that takes an impulse of 9 / 3.
TEST_F(Friction, SlidesAtTheLimitAndGripsWithinIt) {
  EXPECT_EQ(value("normal impulse, N s"), "10.2");
  EXPECT_EQ(value("friction impulse, N s"), "-2.55");
  EXPECT_EQ(value("spin, rad/s anticlockwise"), "16 → -4.4");  // less 2.55 / (0.5 * 0.25)
  EXPECT_TRUE(says("It slides"));
  slide(view, "friction_friction", Qt::Key_End);
  EXPECT_EQ(value("friction impulse, N s"), "-3");
  EXPECT_EQ(value("upward speed, m/s"), "-6 → 4.2");
  EXPECT_TRUE(says("It grips"));
}

TEST_F(Friction, RestitutionAloneKeepsSpeedAndSpin) {
  slide(view, "friction_friction", Qt::Key_Home);
  slide(view, "friction_restitution", Qt::Key_Left, 20);
  EXPECT_EQ(value("upward speed, m/s"), "-6 → 3");
  EXPECT_EQ(value("speed along the floor, m/s"), "5 → 5");
  EXPECT_EQ(value("spin, rad/s anticlockwise"), "16 → 16");
}

TEST_F(Friction, TheTableStopsOneBallAndShakesTheOther) {
  press(Qt::Key_2);
  view.show_moment(1);
  EXPECT_EQ(value("exact: velocity"), "0.5");
  EXPECT_EQ(value("exact: stops after, m"), "1.333");  // 2^2 / (2 * 1.5)
  view.show_moment(1.4);
  EXPECT_EQ(value("exact: velocity"), "0");
  EXPECT_EQ(value("by frames: velocity"), "-0.1");  // 2 - 14 * 0.15
  view.show_moment(1.5);
  EXPECT_EQ(value("by frames: velocity"), "0.05");
  EXPECT_EQ(value("by frames: reversals"), "23");  // frames 14 to 36
  press(Qt::Key_1);
  EXPECT_TRUE(says("Restitution is not friction"));
}

TEST_F(Friction, TheDecelerationSliderShowsTheTable) {
  slide(view, "friction_deceleration", Qt::Key_End);
  EXPECT_EQ(value("exact: stops after, m"), "0.5");
  expect_legible(view);
  slide(view, "friction_deceleration", Qt::Key_Home);
  EXPECT_EQ(value("exact: stops after, m"), "2.5");
  expect_legible(view);
}

void expect_legible_at_every_extreme(LabView& view) {
  const QList<QSlider*> sliders = view.findChildren<QSlider*>();
  expect_legible(view);
  for (int ends = 0; ends < 1 << sliders.size(); ++ends) {
    SCOPED_TRACE(ends);
    for (int i = 0; i < sliders.size(); ++i) {
      QTest::keyClick(sliders[i], (ends >> i & 1) != 0 ? Qt::Key_End : Qt::Key_Home);
    }
    for (const double part : {0.0, 0.5, 1.0}) {
      view.show_moment(part * view.film_length());
      expect_legible(view);
    }
  }
}

TEST_F(Frames, IsLegibleAtEveryExtreme) { expect_legible_at_every_extreme(view); }
TEST_F(Friction, IsLegibleAtEveryExtreme) { expect_legible_at_every_extreme(view); }

}  // namespace
}  // namespace carom::lab
