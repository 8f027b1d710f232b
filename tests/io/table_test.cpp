#include <gmock/gmock.h>

#include "carom/io.hpp"
#include "scratch_folder.hpp"

namespace carom {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct OpenedTable {
  std::vector<Ball> balls;
  std::vector<Vec2> positions;
  Warnings warnings;
  std::string refusal;
};

OpenedTable open_table(const std::string& text, const std::string& columns = "") {
  const test::ScratchFolder folder;
  folder.write("a.csv", text);
  folder.write("a.toml", "[[ball]]\ncsv = 'a.csv'\nradius = 0.25\n" +
                             (columns.empty() ? "" : "columns = " + columns));
  OpenedTable table;
  try {
    for (const BallEntry& entry : load_scene(folder / "a.toml", &table.warnings).balls) {
      table.balls.push_back(entry.ball);
      table.positions.push_back(entry.ball.position);
    }
  } catch (const Error& error) {
    table.refusal = error.what();
  }
  return table;
}

const std::vector<Ball> two_balls{{"", {1, 2}, {}, 0.5}, {"", {3, 4}, {}, 0.5}};

void expect_two_balls(std::initializer_list<const char*> texts, const std::string& columns = "") {
  for (const char* const text : texts) {
    const OpenedTable table = open_table(text, columns);
    EXPECT_EQ(table.balls, two_balls) << text << '\n' << table.refusal;
  }
}

TEST(Table, OpensAsSavetxtWritesIt) {
  expect_two_balls({
      "# x y r\n1.0e+00 2.0e+00 5.0e-01\n3.0e+00 4.0e+00 5.0e-01\n",
      "# x,y,r\n1,2,0.5\n3,4,0.5\n# the end\n",
      "# x y r\n1,2,0.5\n3,4,0.5",
      "# x, y, r\n1 2 0.5\n3 4 0.5",
      "# x y r\n1\t2\t0.5\n3\t4\t0.5",
      "# run 7\n# columns: x y r\n# x and y are in metres\n1 2 0.5\n3 4 0.5",
      "% x y r\n1 2 0.5\n3 4 0.5",
  });
}

TEST(Table, OpensWithAlignedColumnsOrAnIndex) {
  expect_two_balls({
      "  x (m)   y (m)   r\r\n    1.0 \t 2.0   0.5  \r\n    3.0   4.0   0.5 # last\r\n",
      ",x,y,r\n0,1,2,0.5\n1,3,4,0.5",
      "     x    y    r\n0  1.0  2.0  0.5\n1  3.0  4.0  0.5",
      "\"x\" \"y\" \"r\"\n\"1\" 1 2 0.5\n\"2\" 3 4 0.5",
      "Places x and y of the balls\nx y r\n1 2 0.5\n3 4 0.5",
  });
}

TEST(Table, OpensAsTrackersWriteIt) {
  expect_two_balls({
      ("LABEL,ID,POSITION_X,POSITION_Y,FRAME,RADIUS\nLabel,Spot ID,X,Y,Frame,Radius\n"
       "Label,Spot ID,X,Y,Frame,R\n,,(micron),(micron),,(micron)\n"
       "ID0,0,1,2,0,0.5\nID1,1,3,4,0,0.5"),
      " ,Area,XM,YM,r\n1,9,1,2,0.5\n2,9,3,4,0.5",
      "mass_A\nt\tx\ty\tr\n0,0E0\t1,0E0\t2,0E0\t5,0E-1\n0,0E0\t3,0E0\t4,0E0\t5,0E-1",
      "id,x_pos,y_pos,r\n1,1,2,0.5\n2,3,4,0.5",
      "centerY,centerX,radius_mm\n2,1,0.5\n4,3,0.5",
      "x,y,r,x_pos,vel_x\n1,2,0.5,9,9\n3,4,0.5,9,9",
  });
}

TEST(Table, ARowOfUnitsJoinsTheTitles) {
  const OpenedTable table = open_table("x,y,speed,heading\nmm,mm,,deg\n0,0,2,90");
  EXPECT_TRUE(almost_equal(table.balls.at(0).velocity, {0, 2}, 1e-15));
  EXPECT_THAT(table.warnings, ElementsAre(HasSubstr("not converted in \"x (mm)\", \"y (mm)\"")));
  EXPECT_THAT(open_table("x,y\nnan,nan\n1,2").refusal, HasSubstr("a.csv:2: x must be a number"));
}

TEST(Table, TrackpysBrightnessAndFramesGetWarnings) {
  const std::string text = "y,x,mass,ecc,signal,frame\n2,1,900,0,9,0\n4,3,800,0,9,1";
  EXPECT_THAT(open_table(text).warnings, Contains(HasSubstr("brightness")));
  EXPECT_THAT(open_table(text).warnings, Contains(HasSubstr("a.csv:3: \"frame\" changes")));
  EXPECT_EQ(open_table(text, "{mass = ''}").balls.at(0), (Ball{"", {1, 2}, {}, 0.25}));
}

TEST(Table, ACommentThatListsColumnsIsNotTheHeader) {
  expect_two_balls({
      "# columns: name, x, y\nx,y,radius\n1,2,0.5\n3,4,0.5",
      "# columns: name, x, y\nx;y;radius\n1;2;0,5\n3;4;0,5",
      "# columns: name, x, y\n# x,y,radius\n1,2,0.5\n3,4,0.5",
      "x,y,r\n# y,x,r\n1,2,0.5\n# a, \"quote\n3,4,0.5",
  });
}

TEST(Table, ACommentedRowIsNoBall) {
  for (const char* const text :
       {"name,x,y\nred,1,2\n# blue,3,4", "x,y\n#3,4\n1,2", "x y\n1 2\n  # 3 4"}) {
    const OpenedTable table = open_table(text);
    EXPECT_THAT(table.positions, ElementsAre(Vec2{1, 2})) << text;
    EXPECT_THAT(table.warnings, IsEmpty()) << text;
  }
  const OpenedTable tight = open_table("name,x,y\nred,1,2\n#blue,3,4");
  EXPECT_EQ(tight.balls.size(), 1U);
  EXPECT_THAT(tight.warnings, ElementsAre(HasSubstr("a.csv:3: \"#blue\" is skipped")));
  EXPECT_THAT(open_table("x,y\n1,2\n#N/A,#N/A").refusal, HasSubstr("a.csv:3: x must be"));
}

TEST(Table, ARowThatMayBeABallIsNotSkippedInSilence) {
  for (const char* const text :
       {"name,x,y\n1,1,2\n#2,3,4", "id,x,y\n1,1,2\n#2,3,4", ",x,y\n1,1,2\n#2,3,4"}) {
    EXPECT_THAT(open_table(text).warnings, Contains(HasSubstr("a.csv:3: \"#2\" is skipped")))
        << text;
  }
  EXPECT_THAT(open_table("#a,1,2\nb,3,4", "['name', 'x', 'y']").warnings,
              ElementsAre(HasSubstr("a.csv:1: \"#a\" is skipped")));
}

TEST(Table, CommentsAreRowsWhenNothingElseIsLeft) {
  const OpenedTable table = open_table("name,x,y\n# 1,1,2\n# a remark\n# 2,3,4");
  EXPECT_THAT(table.positions, ElementsAre(Vec2{1, 2}, Vec2{3, 4}));
  EXPECT_THAT(table.warnings, ElementsAre(HasSubstr("a.csv:2: \"# 1\" is read as a ball")));
  EXPECT_THAT(open_table("x,y\n# 1,2").refusal, HasSubstr("has no balls"));
}

TEST(Table, MissingValuesAreNoUnitsOrTitles) {
  for (const char* const text : {"x,y\n-,-\n3,4", "name,x,y\nred,N/A,N/A\nblue,3,4", "x,y\nNaN,1",
                                 "x,y\n(null),(null)\n3,4"}) {
    EXPECT_THAT(open_table(text).refusal, HasSubstr("a.csv:2: x must be a number, but")) << text;
  }
  EXPECT_THAT(open_table("x,y\nlost,lost\n3,4").refusal, HasSubstr("a.csv:2: x must be"));
  const std::string named = "['name', 'x', 'y']";
  EXPECT_THAT(open_table("a,nan,nan\nb,1,2", named).refusal,
              HasSubstr("a.csv:1: x must be a number, but \"nan\" marks a missing value"));
  EXPECT_THAT(open_table("a,,\nb,1,2", named).warnings, ElementsAre(HasSubstr("is skipped")));
  expect_two_balls({"|x|y|r|\n|-|:-:|-|\n|1|2|0.5|\n|3|4|0.5|",
                    "x y r\n--- --- ---\n1 2 0.5\n3 4 0.5",
                    "x,y,r\nMetres,Metres,-\n1,2,0.5\n3,4,0.5"});
}

TEST(Table, ProseIsNoHeader) {
  EXPECT_THAT(open_table("# x and y\n1 2 0.3").refusal, HasSubstr("no header"));
  const OpenedTable table = open_table("# x y vx vy\n# seed 3, x y\n1 2 3 4");
  EXPECT_THAT(table.positions, ElementsAre(Vec2{1, 2}));
  EXPECT_THAT(table.warnings, IsEmpty());
  EXPECT_THAT(open_table("# x y\n# y x\n1 2").warnings,
              ElementsAre(HasSubstr("a.csv:2: this comment is read as the header, but line 1")));
  EXPECT_THAT(open_table("# x y\n# X, Y\n1 2").warnings, IsEmpty());
}

TEST(Table, ImageJsAngleAndTrackersVelocityAreUnderstood) {
  EXPECT_THAT(open_table(" ,X,Y,XM,YM,Angle\n1,10,20,10.1,20.1,135.2").warnings,
              ElementsAre(HasSubstr("\"XM\", \"YM\" are skipped"),
                          HasSubstr("angle 135.2 is read as radians")));
  EXPECT_EQ(open_table("mass A\nt\tx\ty\tv_{x}\tv_{y}\n0\t1\t2\t3\t4").balls.at(0).velocity,
            (Vec2{3, 4}));
}

TEST(Table, ColumnsAreNamedFromCpp) {
  const test::ScratchFolder folder;
  folder.write("a.csv", "a,b,c\n2,1,0.5\n4,3,0.5");
  const auto load = [&](const CsvColumns& columns) {
    return load_csv_balls(folder / "a.csv", {}, nullptr, columns);
  };
  EXPECT_EQ(load({.in_order = {"y", "x", "r"}}), two_balls);
  EXPECT_EQ(load({.by_title = {{"x", "b"}, {"y", "a"}, {"radius", "c"}}}), two_balls);
  EXPECT_THROW(load({.in_order = {"x"}}), Error);
  EXPECT_THROW(load({.in_order = {"x"}, .by_title = {{"y", "a"}}}), Error);
}

TEST(Table, ANameMayBeginWithAHash) {
  for (const char* const text :
       {"name,x,y\n#a,1,2\n#b,3,4", "name,x,y\ncue,1,2\n#8,3,4", "name,x,y\na,1,2\n\"# b\",3,4",
        "#,x,y\n1,1,2\n2,3,4", "#,x,y\n#1,1,2\n#2,3,4\n,,"}) {
    EXPECT_THAT(open_table(text).positions, ElementsAre(Vec2{1, 2}, Vec2{3, 4})) << text;
  }
}

TEST(Table, ShortRowsGetOneWarning) {
  EXPECT_THAT(open_table("x,y,vx,vy\n1,2,3,4\n5,6,7").warnings,
              ElementsAre(HasSubstr("a.csv:3: the row has only 3 of 4 cells")));
  EXPECT_THAT(open_table("x,y,vx\n1,2\n5,6").warnings, ElementsAre(HasSubstr("2 such rows")));
  EXPECT_THAT(open_table("x,y,vx,\n1,2,").warnings, IsEmpty());
  EXPECT_THAT(open_table("ball id x y\n1 2 3").refusal, HasSubstr("3 cells for 4 titles"));
}

TEST(Table, PointsThatMayMarkThousandsGetAWarning) {
  for (const char* const text : {"x;y\n1.250;2.500\n750;3.000", "x\ty\n1.250\t2.500\n750\t3"}) {
    const OpenedTable table = open_table(text);
    EXPECT_EQ(table.positions.at(0), (Vec2{1.25, 2.5}));
    EXPECT_THAT(table.warnings, ElementsAre(HasSubstr("a.csv:2: the point in \"1.250\"")));
  }
  for (const char* const text : {"x,y\n1.250,2.500", "x;y\n1.250;0.500", "x;y\n1.5e2;1"}) {
    EXPECT_THAT(open_table(text).warnings, IsEmpty()) << text;
  }
}

TEST(Table, HeadingsInDegreesGetAWarning) {
  EXPECT_THAT(open_table("x,y,speed,heading\n0,0,1,3\n1,0,1,123.4567").warnings,
              ElementsAre(HasSubstr("a.csv:3: heading 123.4567 is read as radians")));
  EXPECT_THAT(open_table("x,y,spin,angle\n0,0,90,180").warnings, IsEmpty());
}

TEST(Table, ColumnsAreNamedInOrder) {
  expect_two_balls({"7 2 1 0.5\n8 4 3 0.5", "n;b;a;c\n7;2;1;0,5\n8;4;3;0,5",
                    "# n x y r\n7,2,1,0.5,9\n8,4,3,0.5,9", ",0,1,2\n0,2,1,0.5\n1,4,3,0.5"},
                   "['', 'y', 'x', 'r']");
  EXPECT_THAT(open_table("1,oops\n3,4", "['x', 'y']").warnings,
              ElementsAre(HasSubstr("a.csv:1: the row is skipped")));
}

TEST(Table, ColumnsArePickedByTitle) {
  expect_two_balls({"X,Y,Left,Top (px),size\n9,9,1,2,0.5\n9,9,3,4,0.5"},
                   "{x = 'left', y = 'Top', radius = 'size'}");
}

TEST(Table, OnlyTwoColumnsNeedNoNames) {
  const OpenedTable table = open_table("1.0e+00 2.0e+00\n3.0e+00 4.0e+00\n");
  EXPECT_THAT(table.positions, ElementsAre(Vec2{1, 2}, Vec2{3, 4}));
  EXPECT_THAT(table.warnings, ElementsAre(HasSubstr("read as x and y")));
  EXPECT_THAT(open_table("1 2 3").refusal, HasSubstr("columns = [\"x\", \"y\", \"radius\"]"));
}

TEST(Table, BadColumnsAreRefusedWithTheCause) {
  for (const auto& [columns, says] : std::vector<std::pair<std::string, std::string>>{
           {"['x']", "a.toml:4: ball.0.columns must name x and y"},
           {"['x', 'y', 'X']", "names x twice"},
           {"'x,y'", "a list of names"},
           {"['', '', 'x', 'y']", "no row has numbers"},
           {"{raduis = 'a'}", "did you mean \"radius\"?"},
           {"{radius = 'a'}", "a.csv:1: no column titled \"a\""}}) {
    EXPECT_THAT(open_table("x,y\n1,2", columns).refusal, HasSubstr(says));
  }
}

}  // namespace
}  // namespace carom
