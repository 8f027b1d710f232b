#include "shown.hpp"

namespace carom::lab {
namespace {

class GasInAVessel : public ViewTest<GasView> {
 protected:
  double number(const std::string& key) { return std::stod(value(key)); }
  /// Of a listed value, over the next 40 seconds.
  double mean_of(const std::string& key) {
    double sum = 0;
    for (int k = 0; k < 40; ++k) {
      view.tick(1);
      sum += number(key);
    }
    return sum / 40;
  }
};

// The discs cover 0.031 of the room that their centres have, so Z = 1 + 2 x 0.031, and that room is
// 2.4% less than the vessel's.
TEST_F(GasInAVessel, FollowsTheGasLawOfDiscs) {
  EXPECT_EQ(value("temperature, T"), "1.00");
  expect_legible(view);
  EXPECT_NEAR(mean_of("pressure × area / (N T)"), 1.09, 0.04);
  EXPECT_NEAR(number("temperature, T"), 1, 0.03);
  expect_legible(view);
}

// With two degrees of freedom T A is constant, and the discs' own size adds 6%. A piston at a
// finite speed adds a little more.
TEST_F(GasInAVessel, WarmsUnderADraggedPiston) {
  trace({view.pixel_of({10.1, 2}), view.pixel_of({5.1, 2})});
  view.tick(8);
  EXPECT_EQ(value("area"), "25.00");
  EXPECT_THAT(number("temperature, T"), testing::AllOf(testing::Gt(2.05), testing::Lt(2.4)));
  expect_legible(view);
  press("r");
  EXPECT_EQ(value("area"), "50.00");
  EXPECT_EQ(value("temperature, T"), "1.00");
}

TEST_F(GasInAVessel, TakesTheTemperatureOfItsHeatedWall) {
  press("2");
  use("wall_temperature", 2);
  view.tick(40);
  EXPECT_NEAR(mean_of("temperature, T"), 2, 0.25);
  expect_legible(view);
}

}  // namespace
}  // namespace carom::lab
