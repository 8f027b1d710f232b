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
  use("bat_mass", 6);
  ASSERT_EQ(value("bat's mass (ball: 1)"), "4");
  EXPECT_TRUE(says("-14 The true result"));     // 2 - 2 * 10 * 4 / 5
  EXPECT_EQ(value("= work of the bat"), "96");  // 4 * (8^2 - 4^2) / 2
  expect_legible(view);
  use("restitution", 0);
  EXPECT_TRUE(says("-6 The true result"));       // (2 - 32) / 5
  EXPECT_EQ(value("lost in the impact"), "40");  // 4 / 5 * 10^2 / 2
  press("r");
  EXPECT_TRUE(says("-18 The true result"));
}

TEST_F(Frames, ADeadBallIsCarriedAlong) {
  use("restitution", 0);
  EXPECT_TRUE(says("-8 The true result"));
  EXPECT_EQ(value("= work of the bat"), "80");   // -10 * -8
  EXPECT_EQ(value("lost in the impact"), "50");  // 10^2 / 2
}

TEST_F(Frames, SaysWhenNothingMeets) {
  use("ball", 0);
  use("bat", 0);
  EXPECT_TRUE(says("A ball at 0, a bat at 0"));
  EXPECT_TRUE(says("there is no impact"));
  EXPECT_EQ(value("= work of the bat"), "0");
}

TEST_F(Frames, RunsOnlyWhileShownAndNotPaused) {
  lab.tick(0.03);
  EXPECT_EQ(view.moment(), 0.03);
  press("p");
  EXPECT_TRUE(says("paused"));
  EXPECT_THAT(prose(view, Look::file), testing::Not(testing::HasSubstr("paused")));
  lab.tick(0.03);
  press("p");
  use("view.vectors");
  lab.tick(0.03);
  EXPECT_EQ(view.moment(), 0.03);
}

// The disc lands at (5, -6) and slips at 5 + 16 * 0.25. To stop that takes an impulse of 9 / 3.
TEST_F(Friction, SlidesAtTheLimitAndGripsWithinIt) {
  EXPECT_EQ(value("normal impulse, N s"), "10.2");
  EXPECT_EQ(value("friction impulse, N s"), "-2.55");
  EXPECT_EQ(value("spin, rad/s anticlockwise"), "16 → -4.4");  // less 2.55 / (0.5 * 0.25)
  EXPECT_TRUE(says("It slides"));
  use("friction", 1);
  EXPECT_EQ(value("friction impulse, N s"), "-3");
  EXPECT_EQ(value("upward speed, m/s"), "-6 → 4.2");
  EXPECT_TRUE(says("It grips"));
}

TEST_F(Friction, RestitutionAloneKeepsSpeedAndSpin) {
  use("friction", 0);
  use("restitution", 0.5);
  EXPECT_EQ(value("upward speed, m/s"), "-6 → 3");
  EXPECT_EQ(value("speed along the floor, m/s"), "5 → 5");
  EXPECT_EQ(value("spin, rad/s anticlockwise"), "16 → 16");
}

TEST_F(Friction, TheTableStopsOneBallAndShakesTheOther) {
  press("2");
  view.show_moment(1);
  EXPECT_EQ(value("exact: velocity"), "0.5");
  EXPECT_EQ(value("exact: stops after, m"), "1.333");  // 2^2 / (2 * 1.5)
  view.show_moment(1.4);
  EXPECT_EQ(value("exact: velocity"), "0");
  EXPECT_EQ(value("by frames: velocity"), "-0.1");  // 2 - 14 * 0.15
  view.show_moment(1.5);
  EXPECT_EQ(value("by frames: velocity"), "0.05");
  EXPECT_EQ(value("by frames: reversals"), "23");  // frames 14 to 36
  press("1");
  EXPECT_TRUE(says("Restitution is not friction"));
}

TEST_F(Friction, TheDecelerationSetsWhereTheBallStops) {
  press("2");
  use("deceleration", 4);
  EXPECT_EQ(value("exact: stops after, m"), "0.5");
  expect_legible(view);
  use("deceleration", 0.8);
  EXPECT_EQ(value("exact: stops after, m"), "2.5");
  expect_legible(view);
}

void expect_legible_at_every_extreme(LabView& view) {
  Controls sliders = view.controls();
  std::erase_if(sliders, [](const Control& one) { return one.kind != Control::Kind::slider; });
  expect_legible(view);
  for (unsigned ends = 0; ends < 1U << sliders.size(); ++ends) {
    SCOPED_TRACE(ends);
    for (std::size_t i = 0; i < sliders.size(); ++i) {
      sliders[i].act({(ends >> i & 1U) != 0 ? sliders[i].most : sliders[i].least});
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
