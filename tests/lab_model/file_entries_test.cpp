// Saving and reloading a scene that names a drawing and a table.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <functional>

#include "carom/io.hpp"
#include "io/files/input_file.hpp"
#include "io/scratch_folder.hpp"
#include "model/document.hpp"
#include "model/property_edits.hpp"

namespace carom::lab {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr const char* board_scene = R"(# A board.
[[wall]]
name = "floor"
segment = [[0, -1], [9, -1]]

# The drawing.
[[wall]]
svg = "board.svg"
scale = 0.1  # to metres

# Lively.
[wall.set."left peg.1"]
solid = true
kick = 0.4  # not too much

# The lid.
[[wall]]
segment = [[0, 20], [9, 20]]

[[ball]]
position = [1, 15]
radius = 0.1

# The table.
[[ball]]
csv = "balls.csv"
radius = 0.2
speed = 1
heading = "30 deg"

[[zone]]
box = [[0, 0], [1, 1]]
)";

std::string board_drawing(const std::string& more = "") {
  return R"(<svg width="100" height="100"><circle id="left peg.1" cx="20" cy="50" r="5"/>)"
         R"(<circle id="peg" cx="60" cy="50" r="5"/>)" +
         more + "</svg>";
}

constexpr const char* third_peg = R"(<circle id="third" cx="80" cy="50" r="5"/>)";

class Entries : public testing::Test {
 protected:
  void SetUp() override {
    folder_.write("board.svg", board_drawing());
    folder_.write("balls.csv", "x,y\n3,12\n4,12\n");
    open(board_scene);
  }

  void open(const std::string& text) {
    folder_.write("scene.toml", text);
    document_ = Document::open(path_);
  }
  void edit(const std::function<void(Scene&)>& act) {
    Scene scene = document_.scene();
    act(scene);
    document_.change(scene);
  }
  /// Saves, checks that the file gives the scene, and gives its text.
  std::string save(const std::string& name = "scene.toml") {
    document_.save(folder_ / name);
    EXPECT_EQ(load_scene(folder_ / name), document_.scene());
    EXPECT_FALSE(document_.check_disk());
    return folder_.read(name);
  }

  test::ScratchFolder folder_;
  std::filesystem::path path_ = folder_ / "scene.toml";
  Document document_;
};

TEST_F(Entries, SurviveEditsOfOtherBodiesWithTheirKeysAndComments) {
  EXPECT_EQ(save(), board_scene);
  document_.change(with_property(document_.scene(), {Subject::Kind::ball, 0}, "mass", "3"));
  edit([](Scene& scene) { scene.walls.erase(scene.walls.begin()); });
  edit([](Scene& scene) { scene.balls.erase(scene.balls.begin()); });
  edit([](Scene& scene) { scene.balls.push_back({.ball = {.position = {7, 15}, .radius = 0.1}}); });
  const auto whole = AllOf(
      HasSubstr("# The drawing.\n[[wall]]\nsvg = \"board.svg\"\n# to metres\nscale = 0.1\n\n"
                "# Lively.\n[wall.set.\"left peg.1\"]\nsolid = true\n# not too much\nkick = 0.4\n\n"
                "# The lid.\n[[wall]]\nsegment"),
      HasSubstr("# The table.\n[[ball]]\ncsv = \"balls.csv\"\nradius = 0.2\nspeed = 1\n"
                "heading = \"30 deg\"\n"));
  EXPECT_THAT(save(), whole);
  while (document_.can_undo()) {
    document_.undo();
    EXPECT_THAT(save(), whole);
  }
  while (document_.can_redo()) {
    document_.redo();
    EXPECT_THAT(save(), whole);
  }
  EXPECT_THAT(document_.notes(), IsEmpty());
}

// The panel writes and reads the whole scene, which must leave every imported shape as it was.
TEST_F(Entries, OfTheExampleSurviveAnEditInThePanel) {
  document_ = Document::open(CAROM_SOURCE_DIR "/examples/import/board.toml");
  document_.change(with_property(document_.scene(), {}, "until", "77"));
  EXPECT_THAT(save(), AllOf(HasSubstr("/board.svg\""), HasSubstr("/balls.csv\"")));
  EXPECT_THAT(document_.notes(), IsEmpty());
}

TEST_F(Entries, KeepTheCommentsOfASetInAnyForm) {
  open(
      "[[wall]]\nsvg = 'board.svg'\nset.peg.kick = 1  # dotted\n"
      "set.'left peg.1' = {kick = 2}  # inline\n");
  edit([](Scene& scene) { scene.until = 2; });
  EXPECT_THAT(save(), AllOf(HasSubstr("[wall.set.peg]\n# dotted\nkick = 1"),
                            HasSubstr("# inline\n[wall.set.\"left peg.1\"]\nkick = 2")));
}

TEST_F(Entries, KeepTheirFilesInAnotherFolderAndFormat) {
  create_directories(folder_ / "deep/er");
  create_directory_symlink(folder_ / "deep/er", folder_ / "link");
  EXPECT_THAT(save("deep/a.toml"), HasSubstr("svg = \"../board.svg\""));
  EXPECT_THAT(save("link/a.json"), HasSubstr("\"csv\": \"../../balls.csv\""));
  folder_.write("board.svg", board_drawing(third_peg));
  EXPECT_TRUE(document_.check_disk());
  document_.reload();
  EXPECT_EQ(document_.scene().walls.at(3).name, "third");
  EXPECT_THAT(save(), AllOf(HasSubstr("svg = \"board.svg\""), HasSubstr("# not too much")));
  EXPECT_THROW(document_.save(folder_ / "board.svg"), Error);

  const std::string absolute = "csv = \"" + (folder_ / "balls.csv").string() + '"';
  open("[[ball]]\nradius = 0.1\n" + absolute);
  EXPECT_THAT(save("deep/a.toml"), HasSubstr(absolute));
}

TEST_F(Entries, BecomePlainWhenTheirOwnBodiesAreEditedUntilThatIsUndone) {
  edit([](Scene& scene) { scene.walls[2].solid = true; });
  EXPECT_THAT(document_.notes(), ElementsAre(AllOf(HasSubstr("board.svg"), HasSubstr("will be"))));
  EXPECT_THAT(save(), AllOf(Not(HasSubstr("svg =")), HasSubstr("csv ="),
                            HasSubstr("# The drawing."), HasSubstr("# The lid.\n[[wall]]\nseg")));
  EXPECT_THAT(document_.notes(), ElementsAre(HasSubstr("was saved as plain walls")));
  document_.undo();
  EXPECT_THAT(save(), HasSubstr("svg ="));
  EXPECT_THAT(document_.notes(), IsEmpty());
  edit([](Scene& scene) { scene.balls.pop_back(); });
  EXPECT_THAT(save(), AllOf(HasSubstr("svg ="), Not(HasSubstr("csv ="))));
  EXPECT_THAT(document_.notes(), ElementsAre(HasSubstr("balls.csv")));
}

TEST_F(Entries, BecomePlainRatherThanChangeAName) {
  open(std::string(board_scene) + "[[wall]]\nname = 'peg'\nsegment = [[0, 30], [1, 30]]\n");
  edit([](Scene& scene) { scene.walls.pop_back(); });
  EXPECT_THAT(save(), AllOf(HasSubstr("name = \"peg_2\""), HasSubstr("csv =")));
  EXPECT_THAT(document_.notes(), ElementsAre(HasSubstr("board.svg")));
}

TEST_F(Entries, OfOneDrawingAreKeptApart) {
  open("[[wall]]\nsvg = 'board.svg'\n[[wall]]\nsvg = 'board.svg'\noffset = [0, 200]\n");
  edit([](Scene& scene) { scene.walls[0].solid = true; });
  EXPECT_THAT(save(), HasSubstr("svg = \"board.svg\"\noffset = [0, 200]"));
  edit([](Scene& scene) { scene.until = 2; });
  EXPECT_THAT(document_.notes(), ElementsAre(HasSubstr("was saved")));
}

TEST_F(Entries, FollowTheirFilesAndKeepOtherEdits) {
  edit([](Scene& scene) { scene.balls[0].ball.radius = 0.3; });
  folder_.write("balls.csv", "x,y,colour\n5,12,red\n");
  EXPECT_EQ(document_.check_disk(), folder_ / "balls.csv");
  EXPECT_FALSE(document_.check_disk());
  ASSERT_TRUE(document_.reload_keeping_edits());
  ASSERT_EQ(document_.scene().balls.size(), 2U);
  EXPECT_EQ(document_.scene().balls[0].ball.radius, 0.3);
  EXPECT_EQ(document_.scene().balls[1].ball.position, (Vec2{5, 12}));
  EXPECT_TRUE(document_.modified());
  EXPECT_THAT(document_.warnings(), ElementsAre(HasSubstr("colour")));
  EXPECT_THAT(save(), HasSubstr("# The table.\n[[ball]]\ncsv ="));

  document_.undo();  // to balls that the table no longer has
  EXPECT_THAT(save(), AllOf(HasSubstr("svg ="), Not(HasSubstr("csv ="))));
  EXPECT_THAT(document_.notes(), ElementsAre(HasSubstr("balls.csv")));
  document_.redo();
  EXPECT_THAT(save(), HasSubstr("csv ="));
}

TEST_F(Entries, DoNotReloadOverAnEditOfTheirOwnBodies) {
  edit([](Scene& scene) { scene.walls[2].solid = true; });
  const Scene edited = document_.scene();
  folder_.write("board.svg", board_drawing(third_peg));
  EXPECT_FALSE(document_.reload_keeping_edits());
  EXPECT_EQ(document_.scene(), edited);
  document_.reload();
  EXPECT_EQ(document_.scene(), load_scene(path_));
  EXPECT_THAT(document_.notes(), IsEmpty());
}

TEST_F(Entries, AreKeptByASaveWhileTheirFilesAreNotReady) {
  edit([](Scene& scene) { scene.until = 2; });
  folder_.write("board.svg", board_drawing().substr(0, 60));
  folder_.write("balls.csv", "x,y\n3,12\n");
  EXPECT_THAT(document_.save(path_), ElementsAre(HasSubstr("changed"), HasSubstr("not load")));
  EXPECT_THAT(folder_.read("scene.toml"), AllOf(HasSubstr("until = 2"), HasSubstr("csv ="),
                                                HasSubstr("# Lively.\n[wall.set.")));
  EXPECT_TRUE(document_.check_disk());
  folder_.write("board.svg", board_drawing(third_peg));
  ASSERT_TRUE(document_.reload_keeping_edits());
  EXPECT_EQ(document_.scene().walls.at(3).name, "third");
}

TEST_F(Entries, AreCheckedEachForItself) {
  std::string text =
      "[[wall]]\nname = 'peg'\nsegment = [[0, 30], [1, 30]]\n[[wall]]\nsvg = 'board.svg'\n";
  folder_.write("line.svg", "<svg><line x2='1'/></svg>");
  for (int i = 0; i < 300; ++i) text += "[[wall]]\nsvg = 'line.svg'\n";
  open(text);
  edit([](Scene& scene) { scene.walls.erase(scene.walls.begin()); });
  EXPECT_THAT(document_.save(path_), ElementsAre(HasSubstr("board.svg was saved as plain")));
}

TEST_F(Entries, FollowAPathThatWasTypedOnWindows) {
  create_directories(folder_ / "art");
  folder_.write("art/a.svg", board_drawing());
  open("[[wall]]\nsvg = 'art\\a.svg'\n[[ball]]\ncsv = 'balls.csv'\nradius = 0.1\n");
  save();
  folder_.write("art/a.svg", board_drawing(third_peg));
  EXPECT_EQ(document_.check_disk(), folder_ / "art/a.svg");
}

TEST_F(Entries, WaitForAFileThatIsHalfWrittenOrMissing) {
  const Scene before = document_.scene();
  folder_.write("board.svg", board_drawing().substr(0, 60));
  EXPECT_TRUE(document_.check_disk());
  EXPECT_THROW(document_.reload_keeping_edits(), Error);
  remove(folder_ / "board.svg");
  EXPECT_TRUE(document_.check_disk());
  EXPECT_THROW(document_.reload_keeping_edits(), Error);
  EXPECT_EQ(document_.scene(), before);
  EXPECT_THAT(document_.save(path_), ElementsAre(HasSubstr("missing")));
  EXPECT_EQ(folder_.read("scene.toml"), board_scene);
  folder_.write("board.svg", board_drawing());
  EXPECT_THAT(save(), HasSubstr("svg ="));

  folder_.write("scene.toml", "[[wall]]\nsvg = 'later.svg'\n");
  EXPECT_TRUE(document_.check_disk());
  EXPECT_THROW(document_.reload(), Error);
  folder_.write("later.svg", board_drawing());
  EXPECT_EQ(document_.check_disk(), folder_ / "later.svg");
}

}  // namespace
}  // namespace carom::lab
