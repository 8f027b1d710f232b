#include <string>

#include "svg_reading.hpp"

namespace carom::test::drawings {
namespace {

// The line runs from (10, 20) to (30, 20) on a page of 200 by 100. The ends are the drawing's.
void expect_moved(const std::string& attributes, Vec2 from, Vec2 to) {
  const Reading reading(
      svg("<path d='M10 20H30' " + attributes + "/>", "width='200' height='100'"));
  const auto segment = std::get<Segment>(reading.shape());
  EXPECT_THAT(reading.warnings, IsEmpty());
  EXPECT_TRUE(almost_equal(segment.from, {from.x, 100 - from.y}, 1e-12)) << attributes;
  EXPECT_TRUE(almost_equal(segment.to, {to.x, 100 - to.y}, 1e-12)) << attributes;
}

TEST(SvgPlacing, CssTransformsHaveUnits) {
  expect_moved("style='transform: translate(10px, 20px) rotate(0deg)'", {20, 40}, {40, 40});
  expect_moved("style='transform: translate(10%, 10%)' transform='scale(9)'", {30, 30}, {50, 30});
  expect_moved("style='transform: none' transform='scale(9)'", {10, 20}, {30, 20});
  expect_moved("style='transform: translateX(1in) translateY(2em)'", {106, 52}, {126, 52});
  expect_moved("style='transform: translate3d(1px,2px,0) scaleX(200%)'", {21, 22}, {61, 22});
  expect_moved("style='transform: skew(45deg)'", {30, 20}, {50, 20});
  for (const std::string angle : {"90deg", ".25turn", "100grad", "1.5707963267948966rad"}) {
    expect_moved("style='transform: rotate(" + angle + ")'", {-20, 10}, {-20, 30});
  }
}

TEST(SvgPlacing, TheOriginOfATransformStaysPut) {
  const std::string twice = "transform='scale(2)' transform-origin=";  // p goes to 2p - origin
  expect_moved(twice + "'10 20'", {10, 20}, {50, 20});
  expect_moved(twice + "'center'", {-80, -10}, {-40, -10});
  expect_moved(twice + "'bottom left'", {20, -60}, {60, -60});
  expect_moved(twice + "'top'", {-80, 40}, {-40, 40});
  expect_moved(twice + "'10%'", {0, -10}, {40, -10});
  expect_moved(twice + "'center' style='transform-box: fill-box'", {0, 20}, {40, 20});
  expect_moved("style='transform-box: fill-box; transform: translate(50%)'", {20, 20}, {40, 20});
}

TEST(SvgPlacing, GroupsTurnAboutTheirOwnBoundsAtAnyDepth) {
  // The bounds run from x = -1 to 13, so each of 41 half turns takes x to 12 - x.
  std::string body = "<circle r='1'/><circle cx='10' r='3'/>";
  for (int i = 0; i < 41; ++i) body = "<g>" + body + "</g>";
  const Reading reading(
      svg("<style>g{transform:rotate(180deg);transform-origin:50% 50%;transform-box:fill-box}"
          "</style>" +
          body));
  ASSERT_EQ(reading.figures.size(), 2U);
  EXPECT_EQ(reading.shape(0), Shape(Circle{{12, 0}, 1}));
  EXPECT_EQ(reading.shape(1), Shape(Circle{{2, 0}, 3}));
}

TEST(SvgPlacing, APageSizedInEmKeepsTheUnitsOfItsViewBox) {
  const std::string circle = "<circle cx='12' cy='12' r='10'/>";
  EXPECT_EQ(Reading(svg(circle, "width='1em' height='1em' viewBox='0 0 24 24'")).shape(),
            Shape(Circle{{12, 12}, 10}));
  EXPECT_EQ(Reading(svg(circle, "width='2em' height='2em'")).shape(), Shape(Circle{{12, 20}, 10}));
}

TEST(SvgPlacing, APageWithoutSizeOrAnEndlessTransformIsIgnored) {
  for (const std::string side : {"width='0'", "height='-1'"}) {
    const Reading reading(svg("<circle cx='2' cy='2' r='1'/>", side + " viewBox='0 0 9 9'"));
    EXPECT_EQ(reading.shape(), Shape(Circle{{2, 7}, 1}));
    EXPECT_THAT(reading.warnings, ElementsAre(HasSubstr("above 0, so it is ignored")));
  }
  for (const std::string transform : {"skewX(90)", "skewY(-270)", "scale(1e200) scale(1e200)"}) {
    const Reading reading(svg("<circle r='1' transform='" + transform + "'/>"));
    EXPECT_EQ(reading.shape(), Shape(Circle{{0, 0}, 1}));
    EXPECT_THAT(reading.warnings, ElementsAre(HasSubstr("so it is ignored")));
  }
}

TEST(SvgPlacing, AnEmIsTheInheritedFontSize) {
  const Reading reading(
      svg("<g font-size='200%'><circle cx='1rem' cy='1ex' r='2em'/>"
          "<circle r='1em' style='font: 700 3pt/9px serif'/></g>",
          "font-size='10'"));
  EXPECT_EQ(reading.shape(0), Shape(Circle{{10, -10}, 40}));
  EXPECT_EQ(reading.shape(1), Shape(Circle{{0, 0}, 4}));
}

}  // namespace
}  // namespace carom::test::drawings
