#include "session/link.hpp"

#include "shown.hpp"

namespace carom::lab {
namespace {

using Links = LabTest;
using testing::HasSubstr;

TEST_F(Links, EachViewComesBackAsItWasShared) {
  for (const char* name : {"vectors", "frames", "friction", "momentum", "gas", "simulation"}) {
    use(std::string("view.") + name);
    for (const Control& one : lab.controls()) {
      if (one.place == Control::Place::below) use(one.id, one.least + 3 * one.step);
    }
    if (control("trails")) use("graphs", 0);
    Lab other(Shell::browser);
    follow_link(other, link_to(lab));
    other.view().resize(canvas);
    EXPECT_EQ(prose(other.view()), prose(lab.view())) << name;
  }
}

TEST_F(Links, ASceneKeepsItsEditsAndComments) {
  use("property.gravity", 0, "0.5");
  Lab other(Shell::browser);
  follow_link(other, link_to(lab));
  EXPECT_EQ(other.document().scene().settings.gravity, (Vec2{0.5, 0.03}));
  EXPECT_THAT(other.document().text(), HasSubstr("# A ball bounces"));
}

TEST_F(Links, ABadOneNamesItsFaultAndChangesNothing) {
  const std::vector<std::pair<LinkSettings::Texts, std::string>> links{
      {{{"view", "side"}}, "no view"},
      {{{"view", "simulation"}, {"predi", ""}}, "cut off"},
      {{{"view", "frames"}, {"ball", "1"}, {"bat", "nan"}}, "bat is"},
      {{{"view", "vectors"}, {"restitution", "2"}}, "from 0 to 1"},
      {{{"view", "momentum"}, {"a.mass", "0"}}, "a.mass"},
      {{{"scene", "gravity = [0, 1]"}, {"speed", "1e9"}}, "speed is"},
      {{{"scene", "[[ball"}}, "scene:1"},
      {{{"scene", "[[wall]]\nsvg = 'drawing.svg'"}}, "file"},
      {{{"scene", std::string(most_bytes_in_link + 1, ' ')}}, "1 MiB"},
      {{{"scene", "[[ball]]\ncount = 20001\nregion = [[0, 0], [1, 1]]\nradius = 0"}},
       "20000 balls"}};
  const std::string before = prose(lab.view()) + prose(*lab.find_view("frames"));
  for (const auto& link : links) {
    EXPECT_THAT([&] { follow_link(lab, link.first); },
                testing::ThrowsMessage<Error>(HasSubstr(link.second)));
    EXPECT_EQ(prose(lab.view()) + prose(*lab.find_view("frames")), before);
  }
}

TEST_F(Links, ExtremeSettingsStillGiveAPicture) {
  for (const char* name : {"vectors", "momentum"}) {
    use(std::string("view.") + name);
    const LinkSettings::Texts usual = link_to(lab);
    for (const auto& setting : usual) {
      for (const char* extreme : {"0", "1e-30", "1e30", "-1e30"}) {
        LinkSettings::Texts link = usual;
        link[setting.first] = extreme;
        try {
          follow_link(lab, link);
        } catch (const Error&) {
          continue;
        }
        EXPECT_LT(lab.view().picture(canvas, Look::live).marks.size(), 1000U);
      }
    }
  }
}

}  // namespace
}  // namespace carom::lab
