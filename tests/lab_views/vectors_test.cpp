#include "carom/world.hpp"
#include "shown.hpp"
#include "views/vectors_view.hpp"

namespace carom::lab {
namespace {

class Vectors : public ViewTest<VectorsView> {
 protected:
  void drag(Vec2 from, Vec2 to) { trace({view.pixel_of(from), view.pixel_of(to)}); }

  /// Shows the first impact of a ball of radius 1 that starts at the origin.
  void show_impact_with(const Wall& other, Vec2 velocity) {
    World world;
    world.add(Ball{.velocity = velocity, .radius = 1});
    world.add(other);
    const std::vector<Event> events = world.advance(5).events;
    ASSERT_FALSE(events.empty());
    view.show_impact(events.front(), 1, false, "<b>球</b>");
    expect_legible(view);
  }

  const Line upright{{3, 0}, {3, 1}};
};

TEST_F(Vectors, OpensOnTheWorkedExample) {
  EXPECT_EQ(value("normal n"), "(-1, 0)");
  EXPECT_EQ(value("velocity"), "(240, -113)");
  EXPECT_EQ(value("normal part"), "(240, 0)");
  EXPECT_EQ(value("tangential part"), "(0, -113)");
  EXPECT_EQ(value("normal after"), "(-120, 0)");
  EXPECT_EQ(value("rebound"), "(-120, -113)");
  EXPECT_EQ(value("shortcut"), "(-120, -56.5)");
  EXPECT_EQ(value("normal speed before"), "-240");
  EXPECT_EQ(value("normal speed after"), "120");
  EXPECT_EQ(value("corrected centre"), "(398, 200)");  // 548 - 150
  expect_legible(view);
}

TEST_F(Vectors, TheShortcutAgreesAtFullRestitution) {
  use("restitution", 1);
  EXPECT_EQ(value("rebound"), "(-240, -113)");
  EXPECT_EQ(value("shortcut"), "(-240, -113)");
  expect_legible(view);
  press("r");
  EXPECT_EQ(value("restitution e"), "0.5");
}

TEST_F(Vectors, ZTogglesTheCorrectedBall) {
  EXPECT_TRUE(says("corrected ball"));
  press("z");
  EXPECT_FALSE(says("corrected ball"));
}

TEST_F(Vectors, TheSecondPresetExplainsZeroVelocityAndProjects) {
  press("2");
  EXPECT_TRUE(says("The velocity is zero"));
  EXPECT_EQ(value("rebound"), "(0, 0)");
  EXPECT_EQ(value("b → d"), "(-119, -27)");
  // With m = perp(c - b) = (-38, -508), the projection is m * 18238 / 259508.
  EXPECT_EQ(value("projection"), "(-2.671, -35.7)");
  expect_legible(view);
  drag({400, 200}, {450, 300});
  EXPECT_EQ(value("velocity"), "(50, 100)");
  EXPECT_EQ(value("a, centre"), "(400, 200)");
  EXPECT_FALSE(view.choose_preset(3));
}

TEST_F(Vectors, DraggingChangesTheValues) {
  drag({640, 87}, {600, 300});
  EXPECT_EQ(value("rebound"), "(-100, 100)");
  drag({350, 280}, {330, 280});
  EXPECT_EQ(value("a, centre"), "(380, 200)");
  EXPECT_EQ(value("velocity"), "(200, 100)");
  EXPECT_EQ(value("corrected centre"), "not listed");
  drag({580, 300}, {380, 200});
  EXPECT_TRUE(says("The velocity is zero"));
}

TEST_F(Vectors, CoincidingWallPointsAreExplainedAndCanBeParted) {
  drag({548, 370}, {548, 30});
  EXPECT_TRUE(says("b and c coincide"));
  EXPECT_EQ(value("normal n"), "none");
  expect_legible(view);
  drag({548, 30}, {548, 300});
  EXPECT_EQ(value("normal n"), "(1, 0)");
  EXPECT_EQ(value("rebound"), "(240, -113)");
}

TEST_F(Vectors, KeysMovePoints) {
  press("ArrowRight");
  press(" ");
  press("ArrowUp");
  EXPECT_EQ(value("v, tip"), "(641, 87)");
  EXPECT_EQ(value("a, centre"), "(400, 199)");
}

TEST_F(Vectors, ShowsAnImpactWithAMovingWall) {
  show_impact_with(Wall{.shape = upright, .motion = {.velocity = {-8, 0}}}, {2, 0});
  EXPECT_EQ(value("velocity - w"), "(10, 0)");
  EXPECT_EQ(value("normal after"), "(-10, 0)");
  EXPECT_EQ(value("rebound"), "(-18, 0)");
  EXPECT_EQ(value("shortcut"), "(-2, 0)");
  EXPECT_TRUE(says("<b>球</b>"));
  use("restitution", 0);
  EXPECT_EQ(value("rebound"), "(-8, 0)");
  EXPECT_TRUE(says("Changed"));
}

TEST_F(Vectors, SaysWhereFrictionOrAKickChangedTheResult) {
  show_impact_with(Wall{.shape = upright, .material = {.friction = 0.1}}, {2, 3});
  EXPECT_EQ(value("rebound"), "(-2, 3)");
  EXPECT_EQ(value("simulated"), "(-2, 2.6)");  // 3 - 0.1 * 4
  EXPECT_TRUE(says("Friction changed"));
  show_impact_with(Wall{.shape = upright, .kick = 1}, {2, 3});
  EXPECT_EQ(value("simulated"), "(-3, 3)");
  EXPECT_TRUE(says("A kick added"));
}

}  // namespace
}  // namespace carom::lab
