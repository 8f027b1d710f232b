#include <gmock/gmock.h>

#include "carom/io.hpp"
#include "scratch_folder.hpp"

namespace carom {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// The second list is for the scene as Carom saves it.
std::pair<Warnings, Warnings> warnings_on(const std::string& text) {
  const test::ScratchFolder folder;
  folder.write("a.toml", text);
  std::pair<Warnings, Warnings> warnings;
  save_scene(load_scene(folder / "a.toml", &warnings.first), folder / "b.json");
  load_scene(folder / "b.json", &warnings.second);
  return warnings;
}

const std::string launched = "[[ball]]\nposition = [0, 0]\nradius = 1\nspeed = 1\n";
const std::string floor_line = "[[wall]]\nline = [[0, -9], [1, -9]]\n";
const std::string arc_of = "[[wall]]\narc = {center = [0, 0], radius = 5, ";
const std::string shaken = floor_line + "oscillate = {amplitude = [0, 1], angular_frequency = 90, ";

TEST(Degrees, AreNamedWithTheLineAndTheCure) {
  const std::vector<std::tuple<std::string, int, std::string>> cases{
      {launched + "heading = 90", 5, R"("90 deg")"},
      {launched + "heading = -22.5", 5, R"("-22.5 deg")"},
      {launched + "angle = 45", 5, R"("45 deg")"},
      {arc_of + "from = 180, to = 360}", 2, R"("180 deg" and "360 deg")"},
      {arc_of + "from = 0, to = 90}", 2, R"("90 deg")"},
      {shaken + "phase = 180}", 3, R"("180 deg")"},
      {floor_line + "path.keys = [{time = 0},\n{time = 1, angle = 90}]", 4, R"("90 deg")"},
      {launched + "[[ensemble.vary]]\nkey = 'ball.ball0.heading'\nuniform = [0, 360]", 7,
       R"("360 deg")"}};
  for (const auto& [text, line, cure] : cases) {
    EXPECT_THAT(warnings_on(text).first,
                ElementsAre(AllOf(HasSubstr("a.toml:" + std::to_string(line)), HasSubstr(cure))));
  }
}

TEST(Degrees, RadiansRaiseNoAlarmTypedOrSaved) {
  for (const std::string& text : {
           launched + "heading = 6.3",
           launched + "heading = '900 deg'",
           launched + "spin = 30\nangle = 90",
           launched + "angle = 1234.5",
           arc_of + "from = 4.71, to = 7.85}",
           arc_of + "from = 5, to = 7}",
           shaken + "phase = 3}\nrotate.rate = 360",
           floor_line + "path.keys = [{time = 0, angle = 30}, {time = 1, angle = 100}]",
           floor_line + "path.keys = [{time = 0}, {time = 1, angle = 62.83}]",
       }) {
    const auto [typed, saved] = warnings_on(text);
    EXPECT_THAT(typed, IsEmpty());
    EXPECT_THAT(saved, IsEmpty());
  }
  EXPECT_THAT(warnings_on(launched + "heading = '90 rad'").first, IsEmpty());
}

TEST(Degrees, ManyAreCounted) {
  std::string text;
  for (int i = 0; i < 25; ++i) text += launched + "heading = 90\n";
  const Warnings warnings = warnings_on(text).first;
  ASSERT_EQ(warnings.size(), 11U);
  EXPECT_THAT(warnings.back(), HasSubstr("15 more"));
}

}  // namespace
}  // namespace carom
