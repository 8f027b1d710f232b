#include <string>

#include "svg_reading.hpp"

namespace carom::test::drawings {
namespace {

TEST(SvgDocument, AnyPrefixMayStandForANamespace) {
  const Reading reading(
      "<ns0:svg xmlns:ns0='http://www.w3.org/2000/svg' xmlns:l='http://www.w3.org/1999/xlink' "
      "xmlns:i='http://www.inkscape.org/namespaces/inkscape' width='9' height='9'>"
      "<ns0:style>ns0, circle{display:none}</ns0:style><ns0:path id='p' i:label='floor' "
      "d='M0 5H9'/><ns0:use l:href='#p' y='1'/>\n<ns0:circle r='1'/></ns0:svg>");
  EXPECT_THAT(reading.names(), ElementsAre("floor", "floor"));
  EXPECT_EQ(reading.shape(0), Shape(Segment{{0, 4}, {9, 4}}));
  EXPECT_EQ(reading.shape(1), Shape(Segment{{0, 3}, {9, 3}}));
  EXPECT_THAT(reading.warnings, ElementsAre(HasSubstr("a.svg:2: <circle>: skipped")));
}

TEST(SvgDocument, ElementsOfOtherNamespacesDrawNothing) {
  const Reading reading(
      svg("<circle xmlns='urn:other' r='1'/><circle id='a' r='1'/>"
          "<g xmlns:s='urn:other'><s:circle r='1'/></g><s:circle id='b' r='1'/>",
          "xmlns='http://www.w3.org/2000/svg' "
          "xmlns:s='http://www.w3.org/2000/svg'"));
  EXPECT_THAT(reading.names(), ElementsAre("a", "b"));
  expect_refusal([] { Reading{"<x:svg xmlns:x='urn:other'/>"}; }, "begins with <svg>");
}

TEST(SvgDocument, EntitiesGiveNamespacesAndAreOtherwiseNamed) {
  const Reading reading(
      "<!DOCTYPE svg [<!ENTITY ns_svg \"http://www.w3.org/2000/svg\"> <!ENTITY ns_ai 'urn:ai'>"
      "<!ENTITY link 'http://www.w3.org/1999/xlink'><!ENTITY st0 'fill:red'>"
      "<!ENTITY peg '<circle r=\"1\"/>'>]>" +
      svg("<defs><g requiredExtensions='&ns_ai;'/></defs>&peg;"
          "<circle id='a' r='1' style='&st0;'/><use l:href='#a' style='&st0;'/>",
          "xmlns='&ns_svg;' xmlns:l='&link;' content='&amp;nbsp;'"));
  EXPECT_THAT(reading.names(), ElementsAre("a", "a"));
  EXPECT_THAT(reading.warnings, ElementsAre(HasSubstr("the entity \"&peg;\" is not applied"),
                                            HasSubstr("\"a\": the entity \"&st0;\"")));
}

TEST(SvgDocument, AShapeIsDrawnUpToItsFirstError) {
  const Reading reading(
      svg("<path id='ramp' d='M0 10L50 40L70'/><path d='M0 0L1 1z 2'/>"
          "<polygon points='0,0 4,0 4,3 9'/><path id='floor' d='M0 90H100'/>"));
  EXPECT_EQ(reading.shape(0), Shape(Segment{{0, -10}, {50, -40}}));
  EXPECT_EQ(reading.shape(2), Shape(Polygon{{{0, 0}, {4, 0}, {4, -3}}}));
  EXPECT_EQ(reading.shape(3), Shape(Segment{{0, -90}, {100, -90}}));
  EXPECT_THAT(reading.warnings,
              ElementsAre(HasSubstr("a.svg:2: <path> \"ramp\": d needs a number at its end"),
                          HasSubstr("a path command"), HasSubstr("points needs")));
}

TEST(SvgDocument, ABadLengthCostsOnlyItsElement) {
  const Reading reading(
      svg("<circle r='NaN'/><use href='#a' x='left'/><circle id='a' r='1'/>"
          "<svg viewBox='0 0'><circle r='1'/></svg>",
          "width='wide' viewBox='0 0 1'"));
  EXPECT_THAT(reading.names(), ElementsAre("a"));
  EXPECT_THAT(reading.warnings,
              ElementsAre(HasSubstr("viewBox needs"), HasSubstr("width needs"),
                          HasSubstr("skipped, since r needs"), HasSubstr("skipped, since x needs"),
                          HasSubstr("skipped, since viewBox needs")));
}

TEST(SvgDocument, ABadTransformIsIgnored) {
  const Reading reading(
      svg("<g transform='scale(2) spin(3)'><circle r='1'/></g>"
          "<circle r='1' transform='scale(3)' style='transform:scale(2px)'/>"));
  EXPECT_EQ(reading.shape(0), Shape(Circle{{}, 1}));
  EXPECT_EQ(reading.shape(1), Shape(Circle{{}, 3}));
  EXPECT_THAT(reading.warnings, ElementsAre(AllOf(HasSubstr("spin(3)"), HasSubstr("ignored")),
                                            HasSubstr("a plain number")));
}

TEST(SvgDocument, ALimitRefusesTheFileAlthoughOtherShapesAreGood) {
  expect_refusal([] { Reading{svg("<circle r='1'/><polygon points='0 0 1e300 0'/>")}; }, "1e50");
}

}  // namespace
}  // namespace carom::test::drawings
