// What a drawing's curves and fills become.
#include "carom/world.hpp"
#include "support/assertions.hpp"
#include "svg_reading.hpp"

namespace carom::test::drawings {
namespace {

/// Where a small ball that is put at this point of the drawing ends up, in its coordinates.
Vec2 place_after(const std::string& body, Vec2 start, const std::string& keys = "solid = true",
                 Warnings* warnings = nullptr) {
  World world;
  for (const Wall& wall : entry_walls(svg(body), keys, warnings)) world.add(wall);
  const BallId ball = world.add(Ball{.position = {start.x, -start.y}, .radius = 0.25});
  world.advance(0);
  return {world.state(ball).position.x, -world.state(ball).position.y};
}

TEST(SvgFill, BothRulesDecideWhatIsAHole) {
  const auto table = [](const std::string& rule, const std::string& hole) {
    return "<path fill-rule='" + rule + "' d='M0 0H100V100H0Z " + hole + " M45 45H55V55H45Z'/>";
  };
  const std::string same_way = "M10 10H90V90H10Z";
  const std::string other_way = "M10 10V90H90V10Z";
  for (const std::string& body :
       {table("evenodd", same_way), table("evenodd", other_way), table("nonzero", other_way)}) {
    EXPECT_TRUE(near(place_after(body, {30, 20}), {30, 20})) << body;
    EXPECT_TRUE(near(place_after(body, {30, 8}), {30, 10.25})) << body;
    EXPECT_TRUE(near(place_after(body, {50, 46}), {50, 44.75})) << body;
  }
  EXPECT_TRUE(near(place_after(table("nonzero", same_way), {30, 20}), {30, -0.25}));
}

TEST(SvgFill, ARoundedBlockIsSolid) {
  const std::string block = "<rect x='55' y='5' width='40' height='40' rx='2'/>";
  EXPECT_TRUE(near(place_after(block, {90, 25}), {95.25, 25}));
  EXPECT_TRUE(near(place_after(block, {93.6, 43.8}), Vec2{93, 43} + Vec2{0.6, 0.8} * 2.25));
}

TEST(SvgFill, AFilledPathWithoutZIsClosedOnlyIfSolid) {
  const std::string wedge = "<path d='M10 50L50 90L90 50'/>";
  EXPECT_TRUE(near(place_after(wedge, {50, 52}), {50, 49.75}));
  EXPECT_TRUE(near(place_after(wedge, {50, 52}, ""), {50, 52}));
  EXPECT_TRUE(near(place_after("<path d='M0 0A5 5 0 0 0 10 0'/>", {5, 1}), {5, -0.25}));
}

TEST(SvgFill, AShapeWithNoFillIsSolidOnlyIfItsOwnTableSaysSo) {
  const std::string frame = "<rect id='frame' width='9' height='9' fill='none' stroke='red'/>";
  Warnings warnings;
  EXPECT_TRUE(near(place_after(frame, {1, 4}, "solid = true", &warnings), {1, 4}));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("\"frame\" has no fill")));
  EXPECT_TRUE(near(place_after(frame, {1, 4}, "set.frame.solid = true"), {-0.25, 4}));
}

TEST(SvgFill, WhatCrossesIsNamedInAWarning) {
  Warnings warnings;
  const std::string bow = "<path id='bow' d='M0 0L9 9V0L0 9Z'/>";
  EXPECT_FALSE(entry_walls(svg(bow), "solid = true", &warnings).at(0).solid);
  EXPECT_THAT(warnings,
              ElementsAre(AllOf(HasSubstr("\"bow\" near ["), HasSubstr("crosses or touches"))));

  warnings.clear();
  const std::string two = "d='M0 0H9V9H0Z M5 5H12V12H5Z'/>";
  EXPECT_TRUE(near(place_after("<path " + two, {11, 8}, "solid = true", &warnings), {12.25, 8}));
  EXPECT_THAT(warnings, IsEmpty());
  const std::string notched = "<path fill-rule='evenodd' d='M0 0H99V99H0Z M0 40H20V60H0Z'/>";
  EXPECT_TRUE(near(place_after(notched, {9, 50}, "solid = true", &warnings), {9, 50}));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("stays hollow")));
}

TEST(SvgFill, AnEndThatOvershootsItsStartByAHairIsNoCrossing) {
  const std::string drop = "<path d='M0 0C9 0 9 9 0 9L0.001 -0.002Z'/>";
  EXPECT_TRUE(entry_walls(svg(drop, "width='99' height='99'"), "solid = true").at(0).solid);
}

TEST(SvgNames, EachSectionOfAnOutlineIsANameForIt) {
  const ScratchFolder folder;
  folder.write("a.svg", svg("<g id='w'><path d='M0 50H20A5 5 0 0 1 30 50'/><path d='M0 90H99'/>"
                            "<rect width='9' height='9' rx='1'/><circle r='1'/></g>"));
  folder.write("a.toml", R"(
    wall = [{svg = "a.svg"}]
    [ensemble]
    count = 1
    record = {other = "w_2"}
    vary = [{key = "wall.w_11.kick", uniform = [0, 1]}])");
  const Scene scene = load_scene(folder / "a.toml");
  std::vector<std::string> names;
  std::ranges::transform(scene.walls, std::back_inserter(names), &Wall::name);
  EXPECT_THAT(names, ElementsAre("w", "w_3", "w_4", "w_12"));
  EXPECT_EQ(scene.ensemble->record->other, "w");
  EXPECT_EQ(scene.ensemble->vary[0].key, "wall.w_4.kick");
}

TEST(SvgCurves, OneWayGoesToAClosedCurveThatHasNoZOrAsksForIt) {
  const std::string curve = "<path id='a' d='M20 50C20 10 80 10 80 50C80 90 20 90 20 50";
  EXPECT_TRUE(entry_walls(svg(curve + "'/>"), "one_way = true").at(0).one_way);
  EXPECT_FALSE(entry_walls(svg(curve + "Z'/>"), "one_way = true").at(0).one_way);
  EXPECT_TRUE(entry_walls(svg(curve + "Z'/>"), "set.a.one_way = true").at(0).one_way);
  Warnings warnings;
  entry_walls(svg("<circle id='a' r='1'/>"), "set.a.one_way = true", &warnings);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("cannot be one-way")));
}

TEST(SvgCurves, AnEllipseThatIsRoundWithinTheToleranceIsACircle) {
  const Reading reading(
      svg("<ellipse rx='10' ry='10.000001'/>"
          "<circle transform='scale(0.26458333 0.26458334)' r='40'/>"
          "<path d='M0 0a5 5 0 1 0 10 0a5 5 0 1 0 -10 0z'/>",
          "width='100' height='100'"));
  for (const Wall& wall : io::walls_of(reading.figures))
    EXPECT_TRUE(std::holds_alternative<Circle>(wall.shape)) << wall.name;
}

TEST(SvgCurves, ABallSwingsInADrawnBowlWithoutLoss) {
  World world({.gravity = {0, -9.81}});
  const std::string bowl =
      "<path d='M0 0C0 55.228475 44.771525 100 100 100C155.228475 100 200 55.228475 200 0'/>";
  world.add(entry_walls(svg(bowl, "width='200' height='100'"), "scale = 0.01").at(0));
  world.add(Ball{.position = {1, 0.05}, .velocity = {3, 0}, .radius = 0.05, .material = {0.5}});
  EXPECT_EQ(world.advance(20).events.size(), 1U);
  EXPECT_NEAR(world.energy().lost, 0, 1e-9);
}

TEST(SvgCurves, AnArcMayBeOneWay) {
  const std::vector<Wall> walls =
      entry_walls(svg("<path d='M0 0A5 5 0 0 1 10 0'/>"), "one_way = true");
  EXPECT_TRUE(walls.at(0).one_way);
  EXPECT_EQ(std::get<Polyline>(walls.at(0).shape).points.back(), (Vec2{10, 0}));
}

}  // namespace
}  // namespace carom::test::drawings
