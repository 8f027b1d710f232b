#include <string>
#include <utility>
#include <vector>

#include "svg_reading.hpp"

namespace carom::test::drawings {
namespace {

// Whether the circle keeps its fill under this sheet.
bool is_filled_under(const std::string& css, const std::string& attributes = "") {
  const std::string body =
      "<g id='top' class='a'><g class='b'><g class='b near'><circle id='c' class=' x\ty 1:z' "
      "r='1' " +
      attributes + "/></g></g></g><defs><style>" + css + "</style></defs>";
  const Reading reading(svg(body, "stroke='red'"));
  EXPECT_THAT(reading.warnings, IsEmpty()) << css;
  return reading.figures.at(0).filled;
}

TEST(SvgStyle, ALayerThatAClassHidesIsNoWall) {
  const Reading reading(
      svg("<style type='text/css'>.st0{display:none;}.st1{fill:none;stroke:#000;}</style>\n"
          "<g id='Sketch' class='st0'><rect x='20' y='20' width='60' height='30'/></g>"
          "<line id='floor' class='st1' y1='90' x2='100' y2='90'/>"));
  EXPECT_THAT(reading.names(), ElementsAre("floor"));
  EXPECT_THAT(reading.warnings, ElementsAre(HasSubstr("a.svg:3: <g> \"Sketch\": skipped")));
}

TEST(SvgStyle, SelectorsReachWhatTheyName) {
  for (const std::string selector :
       {"circle", "*", ".x", "#c", "circle.y.x#c", "rect, .y", ".a circle", ".near>.x", ":root",
        "#top > g circle", ".a > .b .x", "svg .b > .b > *", R"(.\31 \:z)"}) {
    EXPECT_FALSE(is_filled_under(selector + "{fill:none}")) << selector;
  }
  for (const std::string selector : {"rect", ".c", "#x", ".X", ".x.a", ".a > .x", ".x circle",
                                     ".b .a .x", ".b .b .b .x", "g > svg .x", ".x:hover"}) {
    EXPECT_TRUE(is_filled_under(selector + "{fill:none}")) << selector;
  }
}

TEST(SvgStyle, ImportanceThenSpecificityThenOrderDecide) {
  EXPECT_FALSE(is_filled_under("circle{fill:none}", "fill='red'"));
  EXPECT_FALSE(is_filled_under("#c{fill:none} .a .b .x.y{fill:red}"));
  EXPECT_FALSE(is_filled_under(".x{fill:none} svg g g circle{fill:red}"));
  EXPECT_FALSE(is_filled_under(".x{fill:red} .y{fill:red} .x{fill:none}"));
  EXPECT_FALSE(is_filled_under("rect, #c{fill:none} .x{fill:red}"));
  EXPECT_FALSE(is_filled_under("#c{fill:red}", "style='fill:none'"));
  EXPECT_FALSE(is_filled_under("circle{fill:none ! important; fill:red}", "style='fill:red'"));
  EXPECT_FALSE(is_filled_under("#c{fill:red!important}", "style='fill:none!important'"));
  EXPECT_TRUE(is_filled_under("#top{fill:none!important}", "fill='red'"));
  EXPECT_FALSE(is_filled_under("#top{fill:none} .x{fill:inherit}", "fill='red'"));
}

TEST(SvgStyle, CommentsStringsAndCdataHideNoRule) {
  EXPECT_FALSE(is_filled_under("/* } */ <![CDATA[ g > .x { /* ; */ FILL : None } ]]>"));
  EXPECT_FALSE(is_filled_under(".x{font-family:'}/*;';src:url(data:a;b);fill:none"));
  EXPECT_FALSE(is_filled_under("@charset 'utf-8'; @font-face{font-family:a} .x{fill:none}"));
  EXPECT_TRUE(is_filled_under("/* .x{fill:none} */ @supports (color:red){#c{--bg:none}} /*"));
}

TEST(SvgStyle, RulesThatAreNotAppliedAreNamedIfTheyCouldMatter) {
  const Reading reading(
      "<?xml-stylesheet href='a.css'?>" +
      svg("<style>@import url(b.css); @media print { circle { display: none } }"
          "a + b { cursor: move } g:first-child, #b { display: none } g { a { opacity: 0 } "
          "}</style>"
          "<style media='print'>* { display: none }</style>"
          "<circle id='a' r='1' style='r: 2px; display: var(--shown)'/><circle id='b' r='1'/>"));
  EXPECT_THAT(reading.names(), ElementsAre("a"));
  EXPECT_THAT(reading.warnings,
              ElementsAre(HasSubstr("xml-stylesheet"), HasSubstr("@import"), HasSubstr("@media"),
                          HasSubstr("g:first-child"), HasSubstr("nested"), HasSubstr("print"),
                          HasSubstr("its r \"2px\""), HasSubstr("--shown"), HasSubstr("hidden")));
}

TEST(SvgStyle, ACloneInheritsFromItsUse) {
  const Reading reading(
      svg("<style>.open{fill:none;stroke:red} .holes{fill-rule:evenodd} .off{visibility:hidden}"
          "</style><defs class='holes'><circle id='c' r='1'/></defs><use href='#c' class='open'/>"
          "<use href='#c' class='holes'/><use href='#c' class='off'/>"));
  ASSERT_EQ(reading.figures.size(), 2U);
  EXPECT_FALSE(reading.figures[0].filled);
  EXPECT_FALSE(reading.figures[0].even_odd);
  EXPECT_TRUE(reading.figures[1].filled);
  EXPECT_TRUE(reading.figures[1].even_odd);
}

TEST(SvgStyle, UnpaintedShapesAreNamedAndKeptUnlessSkipped) {
  const std::string drawing =
      svg("<style>.gone{opacity:0}</style><path id='icon_bounds' d='M0 0h9v9H0z' fill='none'/>"
          "<rect id='label_box' width='4' height='1' fill='none' stroke='none'/>"
          "<rect id='clear' width='4' height='1' fill-opacity='0'/>"
          "<rect id='by_class' class='gone' width='4' height='1'/>"
          "<path id='ramp' d='M0 8L9 9' stroke='black'/>");
  const Reading kept(drawing);
  EXPECT_THAT(kept.names(), ElementsAre("icon_bounds", "label_box", "clear", "ramp"));
  EXPECT_THAT(kept.warnings, ElementsAre(HasSubstr("\"icon_bounds\": has no fill and no stroke"),
                                         HasSubstr("label_box"), HasSubstr("clear"),
                                         HasSubstr("\"by_class\": skipped")));
  EXPECT_EQ(entry_walls(drawing, "unpainted = 'keep'").size(), 4U);
  EXPECT_EQ(entry_walls(drawing, "unpainted = 'skip'").size(), 1U);
  expect_refusal([&] { entry_walls(drawing, "unpainted = 'drop'"); }, R"("keep" or "skip")");
}

TEST(SvgStyle, PaintThatCannotBeSeenIsNone) {
  const auto is_kept = [](const std::string& paint) {
    const std::string body = "<circle r='1' fill='red'/><circle r='1' " + paint + "/>";
    return Reading(svg(body, "fill='none'"), {.unpainted = Unpainted::skip}).figures.size() == 2;
  };
  for (const char* const paint :
       {"", "fill='transparent'", "fill='#1230'", "fill='#11223300'", "fill='rgba(1, 2, 3, 0)'",
        "fill='hsl(0 0% 0% / 0%)'", "fill='light-dark(transparent, red)'",
        "stroke='red' stroke-width='0px'", "stroke='red' stroke-opacity='0.0'"}) {
    EXPECT_FALSE(is_kept(paint)) << paint;
  }
  for (const char* const paint : {"fill='#000'", "fill='#000000'", "fill='rgb(0, 0, 0)'",
                                  "fill='url(#a)'", "fill='initial'", "stroke='rgba(0,0,0,.1)'"}) {
    EXPECT_TRUE(is_kept(paint)) << paint;
  }
}

TEST(SvgStyle, ClipsAndMasksAreNamedAndCutNothing) {
  const Reading reading(
      svg("<style>.m{mask:url(#m)}</style><clipPath id='c'><rect width='5' height='9'/></clipPath>"
          "<g class='m' clip-path='none'><path id='bar' clip-path='url(#c)' d='M0 5H9'/></g>"));
  EXPECT_EQ(reading.shape(), Shape(Segment{{0, -5}, {9, -5}}));
  EXPECT_THAT(reading.warnings, ElementsAre(HasSubstr("<g>: its mask \"url(#m)\" is not applied"),
                                            HasSubstr("\"bar\": its clip-path \"url(#c)\"")));
}

// Trying each of 20,000 rules on each of 20,000 elements would pass the limit.
TEST(SvgStyle, RulesAreNotTriedOnEveryElement) {
  std::string css;
  std::string body;
  for (int i = 0; i < 10'000; ++i) {
    const std::string name = "n" + std::to_string(i);
    css += "." + name + "{stroke:red} #" + name + " circle{fill:none} circle{opacity:1}";
    body += "<g id='" + name + "'><circle r='1' class='" + name + "'/></g>";
  }
  const Reading reading(svg("<style>" + css + "</style>" + body));
  EXPECT_THAT(reading.warnings, IsEmpty());
  EXPECT_FALSE(reading.figures.at(9'999).filled);
}

TEST(SvgStyle, TooMuchWorkIsRefused) {
  std::string body = "<style>g{transform-box:" + std::string(1'000'000, 'a') + "}</style>";
  for (int i = 0; i < 201; ++i) body += "<g/>";
  expect_refusal([&] { Reading{svg(body)}; }, "more than 200000000 steps");
  const std::string long_selector = "<style>" + std::string(4'000'000, 'a') + "{fill:none}</style>";
  expect_refusal([&] { Reading{svg(long_selector)}; }, "a.svg:2: <style>: the style sheets take");
}

}  // namespace
}  // namespace carom::test::drawings
