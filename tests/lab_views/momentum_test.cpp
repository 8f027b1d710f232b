#include "session/link.hpp"
#include "shown.hpp"

namespace carom::lab {
namespace {

using MomentumOfTwo = ViewTest<MomentumView>;

// With n = (-1, 1) / sqrt 2 and w = (1, 0): v' = (4, 0) - 2 ((3, 0) . n) n.
TEST_F(MomentumOfTwo, OpensOnAGlancingImpact) {
  EXPECT_EQ(value("w, of the centre of mass"), "(1, 0)");
  EXPECT_EQ(value("A after"), "(1, 3)");
  EXPECT_EQ(value("B after"), "(1, -1)");
  EXPECT_EQ(value("impulse on A"), "(-3, 3)");
  EXPECT_EQ(value("impulse on B"), "(3, -3)");
  EXPECT_EQ(value("momentum after"), "(4, 0)");
  EXPECT_EQ(value("energy of translation"), "8 → 8");
  expect_legible(view);
}

TEST_F(MomentumOfTwo, DeadBallsGoOnWithTheirCentreOfMass) {
  press("2");
  use("restitution", 0);
  EXPECT_EQ(value("A after"), "(-1, 0)");
  EXPECT_EQ(value("B after"), "(-1, 0)");
  EXPECT_EQ(value("energy of translation"), "10 → 1");
  expect_legible(view);
}

TEST_F(MomentumOfTwo, ArrowsAndTheSecondBallCanBeDragged) {
  trace({view.pixel_of({3.6, 0}), view.pixel_of({1.8, 0.9})});  // an arrow is 0.9 of a velocity
  EXPECT_EQ(value("A before"), "(2, 1)");
  const Vec2 rim = Vec2{1, -1} * (3.3 / std::sqrt(2.0));
  trace({view.pixel_of(rim), view.pixel_of({-0.9, -1.8})});
  EXPECT_TRUE(says("there is no impact"));
}

TEST_F(MomentumOfTwo, OpensAnImpactOfTheSimulation) {
  lab.open(Document::from_text(R"(ball = [
    { position = [0, 0], velocity = [4, 0], radius = 1 },
    { position = [4, 0], radius = 1, mass = 3, restitution = 0.5 }])",
                               "pair"));
  lab.simulation().show_moment(1);
  use("events", 0);
  ASSERT_EQ(&lab.view(), &view);
  EXPECT_EQ(value("w, of the centre of mass"), "(1, 0)");  // momentum 4 over mass 4
  EXPECT_EQ(value("restitution e"), "0.5");
  EXPECT_EQ(value("A after"), "(-0.5, 0)");
  EXPECT_EQ(value("B after"), "(1.5, 0)");
  EXPECT_EQ(value("momentum before"), value("momentum after"));
}

TEST_F(MomentumOfTwo, SaysWhenFrictionActedAndALinkKeepsThat) {
  lab.open(Document::from_text(R"(ball = [
    { position = [0, 0], velocity = [4, 0], radius = 1, friction = 0.5 },
    { position = [3, 1.4], radius = 1 }])",
                               "pair"));
  lab.simulation().show_moment(1);
  use("events", 0);
  EXPECT_TRUE(says("Friction also acted"));
  expect_legible(view);
  Lab other(Shell::browser);
  follow_link(other, link_to(lab));
  EXPECT_EQ(listed(other.view(), "A after"), value("A after"));
}

}  // namespace
}  // namespace carom::lab
