#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "draw/plot.hpp"
#include "draw/svg.hpp"
#include "draw/tracks.hpp"
#include "draw/world_picture.hpp"

namespace carom::draw {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Camera, FitsBoundsAndZoomsAboutAPixel) {
  Camera camera = Camera::fit({{0, 0}, {4, 2}}, {420, 420}, false, 10);
  EXPECT_TRUE(almost_equal(camera.to_pixels({0, 2}), {10, 110}, 1e-9));
  camera.zoom(3, {10, 110});
  EXPECT_TRUE(almost_equal(camera.to_world({10, 110}), {0, 2}, 1e-9));
  EXPECT_DOUBLE_EQ(camera.scale, 300);
}

TEST(Sketch, LabelsOfEqualArrowsStayApartAndInside) {
  Sketch sketch({400, 300});
  for (int i = 0; i < 8; ++i) sketch.arrow({300, 50}, {398, 2}, {}, "速度 velocity");
  std::vector<Rect> boxes;
  for (const Mark& mark : sketch.finish().marks) {
    if (const auto* text = std::get_if<Text>(&mark)) boxes.push_back(text_box(*text));
  }
  ASSERT_EQ(boxes.size(), 8U);
  const Rect all{{}, {400, 300}};
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    EXPECT_TRUE(all.contains(boxes[i].low) && all.contains(boxes[i].high));
    for (std::size_t j = 0; j < i; ++j) EXPECT_FALSE(boxes[i].overlaps(boxes[j]));
  }
}

TEST(Plot, HasRoundTicksAndRoomForAConstant) {
  EXPECT_THAT(round_ticks({-3, 41}, 4), ElementsAre(0, 10, 20, 30, 40));
  Sketch sketch({400, 300});
  const PlotFrame frame =
      draw_plot(sketch, sketch.area(), {.series = {{"flat", {{0, 5}, {1, 5}}}}});
  EXPECT_TRUE(almost_equal(frame.to_pixels({0.5, 5}), frame.area.center(), 1e-9));
}

TEST(Svg, KeepsNamesAsText) {
  const Picture picture{.size = {9, 9}, .marks = {Text{.text = "<b>壁&\x01\xFF"}}};
  EXPECT_THAT(to_svg(picture), HasSubstr(">&lt;b&gt;壁&amp;\uFFFD\uFFFD</text>"));
}

TEST(WorldPicture, ShowsABallInACornerOfTheWrapFourTimes) {
  EXPECT_THAT(ball_images({1, 9}, 2, Box{{0, 0}, {10, 10}}),
              ElementsAre(Vec2{1, 9}, Vec2{11, 9}, Vec2{1, -1}, Vec2{11, -1}));
}

TEST(Tracks, FollowBothBallsOfAnImpactAndAWrap) {
  World world(Settings{.wrap = Box{{0, 0}, {10, 10}}});
  world.add(Ball{.position = {2, 5}, .velocity = {1, 0}, .radius = 1});
  world.add(Ball{.position = {6, 5}, .radius = 1});
  const Tracks tracks = record_tracks(world, 7, {.tolerance = 0.01, .balls = 2, .points = 100});
  std::vector<double> places;
  for (const TrackPoint& point : tracks.balls[1].points) {
    if (places.empty() || point.jump || point.position.x > places.back() + 0.1) {
      places.push_back(std::round(point.position.x));
    }
  }
  EXPECT_EQ(tracks.end, 7);
  EXPECT_THAT(places, ElementsAre(6, 10, 0, 1));
}

}  // namespace
}  // namespace carom::draw
