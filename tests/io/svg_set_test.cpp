#include <string>
#include <vector>

#include "svg_reading.hpp"

namespace carom::test::drawings {
namespace {

std::string peg(const std::string& attributes) { return "<circle r='1' " + attributes + "/>"; }

std::vector<double> kicks(const std::string& drawing, const std::string& keys) {
  std::vector<double> all;
  for (const Wall& wall : entry_walls(drawing, keys)) all.push_back(wall.kick);
  return all;
}

TEST(SvgSet, ALayersNameReachesItsShapes) {
  const std::string drawing = svg("<g id='layer1' inkscape:label='bumpers'>" + peg("id='path1'") +
                                      "<g id='g2'>" + peg("id='path2'") + "</g></g>" + peg(""),
                                  "id='Layer_1'");
  EXPECT_THAT(kicks(drawing, "set.bumpers.kick = 1"), ElementsAre(1, 1, 0));
  EXPECT_THAT(kicks(drawing, "set.Layer_1.kick = 1\nset.circle.kick = 2"), ElementsAre(1, 1, 2));
  EXPECT_EQ(entry_walls(drawing, "set.bumpers.kick = 1").at(0).name, "path1");
  expect_refusal([&] { kicks(drawing, "set.bumpres.kick = 1"); }, "did you mean \"bumpers\"?");
}

TEST(SvgSet, APlainNameReachesNumberedCopies) {
  for (const std::string copy :
       {"id='bumper_2'", "id='bumper_1_'", "id='bumper-2'", "id='bumper-3-7'", "id='bumper 2'",
        "id='bumper_00000083078341234567890_'", "id='bumper_x5F_2'", "id='bumper-Copy-2'",
        "inkscape:label='bumper copy'", "id='b' data-name='bumper'", "data-cell-id='bumper'",
        "id='bumper1' serif:id='bumper'"}) {
    EXPECT_THAT(kicks(svg(peg(copy)), "set.bumper.kick = 10"), ElementsAre(10)) << copy;
  }
  for (const std::string other : {"id='bumpers'", "id='bumper2'", "id='bumper_left'", "id='_1'",
                                  "id='bumper_'", "id='bumper-2' inkscape:label='goal'"}) {
    EXPECT_THAT(kicks(svg(peg("id='bumper'") + peg(other)), "set.bumper.kick = 10"),
                ElementsAre(10, 0))
        << other;
  }
}

TEST(SvgSet, ANameWorksAsShownAndAsSaved) {
  const std::string drawing = svg(peg("id='_x31_st_x20_peg'") + peg("id='_x31_st_x20_peg_1_'") +
                                  peg("id='T&#195;&#188;r'"));
  EXPECT_THAT(kicks(drawing, "set.'1st peg'.kick = 1\nset.'Tür'.kick = 2"), ElementsAre(1, 1, 2));
  EXPECT_THAT(kicks(drawing, "set._x31_st_x20_peg.kick = 1"), ElementsAre(1, 1, 0));
  EXPECT_EQ(entry_walls(drawing, "").at(0).name, "_x31_st_x20_peg");
}

TEST(SvgSet, NearerNamesAreLaidOverFartherOnes) {
  const std::vector<Wall> walls =
      entry_walls(svg("<g id='all'>" + peg("id='peg_2'") + peg("id='peg'") + peg("") + "</g>"),
                  "friction = 0.5\nset.peg_2.kick = 3\nset.peg = { kick = 2, thickness = 0.25 }\n"
                  "set.all = { kick = 1, thickness = 0.125, solid = false, restitution = 0.75 }");
  const Material material{.restitution = 0.75, .friction = 0.5};
  const Circle circle{{}, 1};
  EXPECT_THAT(walls, ElementsAre(Wall{"peg_2", circle, 0.25, false, false, 3, material},
                                 Wall{"peg", circle, 0.25, false, false, 2, material},
                                 Wall{"all", circle, 0.125, false, false, 1, material}));
}

TEST(SvgSet, ANamedUseHidesTheNamesOfWhatItDraws) {
  const std::string drawing =
      svg(peg("id='peg'") + "<g id='row'><use href='#peg'/><use id='top' href='#peg'/></g>");
  EXPECT_THAT(kicks(drawing, "set.peg.kick = 1"), ElementsAre(1, 1, 0));
  EXPECT_THAT(kicks(drawing, "set.peg.kick = 1\nset.row.kick = 2"), ElementsAre(1, 1, 2));
}

TEST(SvgSet, ANameThatIsHiddenGetsAWarning) {
  Warnings warnings;
  const std::string drawing = svg("<style>.off{display:none}</style><g class='off'>" +
                                  peg("id='spare'") + "</g>" + peg(""));
  EXPECT_EQ(entry_walls(drawing, "set.spare.kick = 1", &warnings).size(), 1U);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("hidden"), HasSubstr("set.spare reaches no wall")));
}

}  // namespace
}  // namespace carom::test::drawings
