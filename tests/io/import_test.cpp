#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "carom/io.hpp"
#include "io/files/scene_file.hpp"
#include "io/import/read_csv.hpp"
#include "io/import/read_svg.hpp"
#include "scratch_folder.hpp"
#include "support/outline.hpp"

namespace carom {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr double half_turn = std::numbers::pi;

// Without a page, the scene's coordinates are the drawing's with y negated.
std::vector<Wall> drawn(const std::string& body, const std::string& page = "",
                        const SvgOptions& options = {}, Warnings&& warnings = {}) {
  const std::string text = "<svg " + page + ">\n" + body + "</svg>";
  return io::walls_of(io::read_svg(text, "a.svg", options, warnings));
}

Shape only_shape(const std::string& body, const std::string& page = "",
                 const SvgOptions& options = {}) {
  const std::vector<Wall> walls = drawn(body, page, options);
  EXPECT_EQ(walls.size(), 1U) << body;
  return walls.at(0).shape;
}

Shape path_shape(const std::string& data) { return only_shape("<path d='" + data + "'/>"); }

std::vector<std::string> wall_names(const std::vector<Wall>& walls) {
  std::vector<std::string> names(walls.size());
  std::ranges::transform(walls, names.begin(), &Wall::name);
  return names;
}

std::vector<Ball> tabled(const std::string& text, Warnings&& warnings = {}) {
  std::vector<Ball> balls;
  for (const io::CsvBall& row : io::read_csv(text, "a.csv", {}, {}, warnings)) {
    balls.push_back(row.ball);
  }
  return balls;
}

template <class Action>
std::string failure_of(const Action& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "accepted";
}

void expect_arc(const Shape& shape, Vec2 center, double radius, Vec2 start, double sweep) {
  const Arc& arc = std::get<Arc>(shape);
  EXPECT_TRUE(almost_equal(arc.center, center, 1e-12));
  EXPECT_NEAR(arc.radius, radius, 1e-12);
  EXPECT_TRUE(almost_equal({std::cos(arc.from), std::sin(arc.from)}, start, 1e-12));
  EXPECT_NEAR(arc.to - arc.from, sweep, 1e-12);
}

TEST(ImportSvg, StraightPathsInCompactSyntax) {
  EXPECT_EQ(path_shape("M1-2.5.5.5h1e1v+2H3V1l-1,0z"),
            Shape(Polygon{
                {{1, 2.5}, {.5, -.5}, {10.5, -.5}, {10.5, -2.5}, {3, -2.5}, {3, -1}, {2, -1}}}));
  EXPECT_EQ(path_shape("m1 1 2 0 0 2"), Shape(Polyline{{{1, -1}, {3, -1}, {3, -3}}}));
  EXPECT_EQ(path_shape("M0 0L4 0Z"), Shape(Segment{{0, 0}, {4, 0}}));
  EXPECT_EQ(path_shape("M0 0C1 0 2 0 4 0"), Shape(Segment{{0, 0}, {4, 0}}));
  EXPECT_EQ(drawn("<path d='M1 1h2v2zm5 0h1'/>").at(1).shape, Shape(Segment{{6, -1}, {7, -1}}));
}

TEST(ImportSvg, SmoothCurvesMirrorTheLastHandle) {
  EXPECT_EQ(path_shape("M0 0c0 9 9 9 9 0s9-9 9 0"), path_shape("M0 0C0 9 9 9 9 0 9-9 18-9 18 0"));
  EXPECT_EQ(path_shape("M0 0q3 9 6 0t6 0"), path_shape("M0 0Q3 9 6 0 9-9 12 0"));
}

TEST(ImportSvg, CurvesStayWithinTheTolerance) {
  constexpr double tolerance = 1e-3;
  const Shape parabola = only_shape("<path d='M-1-1Q0 1 1-1'/>", "", {.tolerance = tolerance});
  const Shape ellipse =
      only_shape("<circle r='1' transform='skewX(45) scale(3 1)'/>", "", {.tolerance = tolerance});
  EXPECT_LT(test::pieces_of(parabola).size(), 20U);  // chords would need 32
  for (int k = -100; k <= 100; ++k) {
    const double x = k / 100.0;
    EXPECT_LE(test::distance_to(test::pieces_of(parabola), {x, x * x}), tolerance);
    const Vec2 point{3 * std::cos(4 * x) + std::sin(4 * x), -std::sin(4 * x)};
    EXPECT_LE(test::distance_to(test::pieces_of(ellipse), point), tolerance);
  }
  EXPECT_TRUE(std::get<Polygon>(ellipse).source.value().ellipse.has_value());
}

TEST(ImportSvg, CircularArcsStayExact) {
  // From (5, 0) to (0, -5) in the scene, around (0, 0) or (5, -5).
  expect_arc(path_shape("M5 0A5 5 0 0 1 0 5"), {0, 0}, 5, {0, -1}, half_turn / 2);
  expect_arc(path_shape("M5 0a5 5 0 10-5 5"), {0, 0}, 5, {1, 0}, 1.5 * half_turn);
  expect_arc(path_shape("M5 0A5 5 30 0 0 0 5"), {5, -5}, 5, {0, 1}, half_turn / 2);
  expect_arc(path_shape("M5 0A5 5 0 1 1 0 5"), {5, -5}, 5, {-1, 0}, 1.5 * half_turn);
  expect_arc(path_shape("M0 0A1 1 0 0 1 8 0"), {4, 0}, 4, {1, 0}, half_turn);
  expect_arc(only_shape("<path d='M5 0A5 5 0 0 1 0 5' transform='scale(-2 2)'/>"), {0, 0}, 10,
             {-1, 0}, half_turn / 2);
  const std::vector<Wall> rounded = drawn(
      "<rect width='10' height='4' rx='9' ry='9' x='0'/>"
      "<rect width='10' height='4' rx='2'/>");
  ASSERT_EQ(rounded.size(), 2U);
  const std::vector<test::Piece> pieces = test::pieces_of(rounded[1].shape);
  ASSERT_EQ(pieces.size(), 6U);  // two sides and four corners
  EXPECT_EQ(std::get<Segment>(pieces[0]), (Segment{{2, 0}, {8, 0}}));
  expect_arc(std::get<Arc>(pieces[1]), {8, -2}, 2, {1, 0}, half_turn / 2);
}

TEST(ImportSvg, PagesUnitsAndTransforms) {
  const std::string page = "width='200mm' height='10cm' viewBox='10 0 400 200'";
  const Shape placed = only_shape("<circle cx='50' cy='20' r='8'/>", page, {2, {1, 0}});
  EXPECT_TRUE(almost_equal(std::get<Circle>(placed).center, {41, 180}, 1e-12));
  EXPECT_NEAR(std::get<Circle>(placed).radius, 8, 1e-12);
  EXPECT_EQ(only_shape("<line x2='1in' y2='50%'/>", "width='100' height='40'"),
            Shape(Segment{{0, 40}, {96, 20}}));
  EXPECT_EQ(only_shape("<line x2='1'/>", "width='30' height='10' viewBox='0 0 1 1'"),
            Shape(Segment{{10, 10}, {20, 10}}));
  EXPECT_EQ(only_shape("<g transform='translate(10) rotate(90)'>"
                       "<line x2='1' transform='matrix(2 0 0 2 0 3)'/></g>"),
            Shape(Segment{{7, 0}, {7, -2}}));
  EXPECT_EQ(only_shape("<symbol id='s' viewBox='0 0 2 2'><circle cx='1' cy='1' r='1'/></symbol>"
                       "<use href='#s' x='3' width='8' height='8'/>"),
            Shape(Circle{{7, -4}, 4}));
}

TEST(ImportSvg, NamesWhatItTakesAndWhatItSkips) {
  Warnings warnings;
  const std::string text =
      "<svg><defs><circle id='peg' r='1'/></defs><clipPath><rect width='1' "
      "height='1'/></clipPath>\n"
      "<use href='#peg'/><use xlink:href='#peg' x='3'/><use id='top' href='#peg'/>\n"
      "<line id='path7' inkscape:label='Left rail' x2='1'/><g id='lid'><line x2='2'/></g>\n"
      "<g id='notes' style='fill:red; display: none'><line x2='1'/></g>\n"
      "<g visibility='hidden'><line x2='1'/><line x2='1' visibility='visible'/></g>\n"
      "<text id='score'>0</text><circle r='0'/><use href='other.svg#a'/></svg>";
  EXPECT_THAT(wall_names(io::walls_of(io::read_svg(text, "a.svg", {}, warnings))),
              ElementsAre("peg", "peg_2", "top", "Left rail", "lid", "line"));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("a.svg:4: <g> \"notes\""), HasSubstr("hidden"),
                                    HasSubstr("a.svg:6: <text> \"score\""), HasSubstr("no size"),
                                    HasSubstr("other.svg")));
}

TEST(ImportSvg, RefusesWithTheLineAndTheCause) {
  std::string waves;
  for (int k = 0; k < 1000; ++k) waves += "c9e9 9e9 -9e9 9e9 1 0";
  std::string clones = "<defs><g id='g0'/>";
  for (int i = 0; i < 30; ++i) {
    const std::string use = "<use href='#g" + std::to_string(i) + "'/>";
    clones += "<g id='g" + std::to_string(i + 1) + "'>" + use + use + "</g>";
  }
  const std::vector<std::pair<std::string, std::string>> cases{
      {"<g>", "not valid XML"},
      {"<path d='M0 0L1'/>", "d needs a number at its end"},
      {"<circle r='2ft'/>", "r needs a number"},
      {"<line x2='1e300'/>", "1e50"},
      {"<path d='M0 0" + waves + "'/>", "raise the tolerance"},
      {"<g id='a'><use href='#a'/></g>", "<use> of itself"},
      {clones + "</defs><use href='#g30'/>", "more than 500000 elements"}};
  for (const auto& fault : cases) {
    const std::string message = failure_of([&] { drawn(fault.first); });
    EXPECT_THAT(message, HasSubstr("a.svg:2: "));
    EXPECT_THAT(message, HasSubstr(fault.second));
  }
}

TEST(ImportCsv, SpreadsheetsGiveTheSameBalls) {
  const std::vector<Ball> wanted{{"café", {1.5, -2}, {0, 3}, 0.25}, {"", {4, 5}, {}, 1}};
  for (const char* const text : {
           "name,x,y,vy,radius\ncafé,1.5,-2,3,0.25\n,4,5,,1",
           "\xEF\xBB\xBFName;X;Y;VY;Radius\r\ncafé;1,5;-2;3;0,25\r\n;4;5;;1\r\n;;;;\r\n",
           "sep=|\nname|x|y|vy|r\ncaf\xE9|1.5|-2|3|.25\n|4|5||1\n",
           "Balls, set 2\r\r\tname\tx (m)\ty\tVelocity "
           "Y\tradius\r\tcafé\t1,5\t−2\t3\t0,25\r\t\t4\t5\t\t1",
           "name, x, y, vy, radius, note\n \"café\" ,\"1,5\", -2,+3,25e-2,\"a\n\"\"b\"\n\n# "
           "c\n,4,5,,1",
       }) {
    EXPECT_EQ(tabled(text), wanted) << text;
  }
  const Ball aimed = tabled("name,x,y,r,speed,heading (deg)\n'=a,0,0,1,2,90").at(0);
  EXPECT_EQ(aimed.name, "=a");
  EXPECT_TRUE(almost_equal(aimed.velocity, {0, 2}, 1e-15));
}

TEST(ImportCsv, WarnsOfARowOfSums) {
  Warnings warnings;
  EXPECT_EQ(io::read_csv("name,x,y\na,1,1\nTotal,1,1", "a.csv", {}, 1, warnings).size(), 2U);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("a.csv:3: \"Total\" is read as a ball")));
}

TEST(ImportCsv, RefusesWithTheLineAndTheCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"1,2,3", "a.csv:1: no header"},
      {"x,y,r,radius", "a.csv:1: two columns give radius"},
      {"x,y\n\n1,2", "a.csv:3: radius is missing"},
      {"x,y,r\n1,5,2,1", "a.csv:2: the row has more cells"},
      {"x,y,r\n\"1,234\",2,1", "a.csv:2: the comma in \"1,234\" may mark"},
      {"x;y;r\n0,5;0;1\n1.234;0;1", "a.csv:3: x is \"1.234\", but line 2"},
      {"x,y,r\n1,2 m,1", "a.csv:2: y must be a number"},
      {"x,y,r\n1,2,\"1\n", "a.csv:2: a quote is never closed"},
      {"x,y,r,name\n0,0,1,a\n5,0,1,a", "a.csv:3: the name \"a\" is also on line 2"},
      {"x,y,r\n1,2,-1", "radius"}};
  for (const auto& fault : cases) {
    EXPECT_THAT(failure_of([&] { tabled(fault.first); }), HasSubstr(fault.second));
  }
}

TEST(ImportInScene, EntriesBecomePlainBodies) {
  const test::ScratchFolder folder;
  folder.write("a.svg", "<svg><circle id='peg' r='1'/><line id='rail' x1='5' x2='6'/></svg>");
  folder.write("a.csv", "x,y,mass,colour\n9,9,,red\n9,7,3,red");
  const std::string text =
      "[[wall]]\nsvg = 'a.svg'\nscale = 2\nsolid = true\nfriction = 0.5\nset.rail.kick = 3\n"
      "[[wall]]\nname = 'peg'\nline = [[0, -9], [1, -9]]\n"
      "[[ball]]\ncsv = 'a.csv'\nname = 'b'\nradius = 0.5\nmass = 2\n";
  folder.write("a.toml", text);
  Warnings warnings;
  const Scene scene = load_scene(folder / "a.toml", &warnings);
  const Material rough{.friction = 0.5};
  EXPECT_EQ(scene.walls.at(0), (Wall{"peg_2", Circle{{}, 2}, 0, true, false, 0, rough}));
  EXPECT_EQ(scene.walls.at(1),
            (Wall{"rail", Segment{{10, 0}, {12, 0}}, 0, false, false, 3, rough}));
  EXPECT_EQ(scene.balls.at(0).ball, (Ball{"b0", {9, 9}, {}, 0.5, 2}));
  EXPECT_EQ(scene.balls.at(1).ball, (Ball{"b1", {9, 7}, {}, 0.5, 3}));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("a.csv:1: the column \"colour\" is skipped")));
  EXPECT_EQ(parse_scene(to_text(scene, SceneFormat::toml), SceneFormat::toml), scene);
  EXPECT_THAT(failure_of([&] { parse_scene(text, SceneFormat::toml); }), HasSubstr("another file"));

  const auto failure_with = [&](const std::string& more) {
    folder.write("a.toml", text + more);
    return failure_of([&] { load_scene(folder / "a.toml"); });
  };
  EXPECT_THAT(failure_with("[[ball]]\nposition = [0, 0]\nradius = -1"), HasSubstr("a.toml:17: "));
  EXPECT_THAT(failure_with("[[wall]]\nsvg = 'b.svg'"), HasSubstr("a.toml:16: wall.2.svg names"));
  EXPECT_THAT(failure_with("[[wall]]\nsvg = 'a.svg'\nscale = 0"), HasSubstr("a.toml:17: "));
  EXPECT_THAT(failure_with("[[wall]]\nsvg = 'a.svg'\nset.rial.kick = 1"), HasSubstr("\"rail\"?"));
}

TEST(ImportInScene, TheExampleKeepsItsBallsOnTheBoard) {
  const io::SceneFile file(CAROM_SOURCE_DIR "/examples/import/board.toml");
  EXPECT_THAT(file.warnings(), testing::IsEmpty());
  World world = file.make_world();
  world.advance_to(1);
  ASSERT_EQ(world.balls().size(), 3U);
  for (const auto ball : world.balls()) {
    EXPECT_TRUE(almost_equal(world.state(ball).position, {0.1, 0.15}, 0.15));
  }
}

}  // namespace
}  // namespace carom
