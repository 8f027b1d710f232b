#include "words/japanese.hpp"

#include <algorithm>

#include "shown.hpp"

namespace carom::lab {
namespace {

using Japanese = LabTest;

bool has_english(const std::string& text) {
  const auto lower = [](char letter) { return letter >= 'a' && letter <= 'z'; };
  return std::search_n(text.begin(), text.end(), 2, true,
                       [&](char letter, bool) { return lower(letter); }) != text.end();
}

// Keys and examples are looked up by their names, so no scan of the source finds them.
TEST_F(Japanese, EveryControlIsTranslated) {
  lab.open(Document::from_text(R"(
    wrap = [[-99, -99], [99, 99]]
    view = { bounds = [[0, 0], [1, 1]] }
    ball = [{ position = [50, 50], radius = 1, grow = { to = 2, rate = 1 } },
            { count = 2, region = [[60, 60], [70, 70]], radius = 1, speed = 1 }]
    zone = [{ box = [[0, 0], [1, 1]] }]
    [[wall]]
    line = [[0, 0], [1, 0]]
    oscillate = { amplitude = [1, 0], angular_frequency = 1 }
    rotate = { rate = 1 }
    path = { keys = [{ time = 0 }] }
    [[wall]]
    segment = [[0, 0], [1, 0]]
    [[wall]]
    polyline = [[0, 0], [1, 0]]
    [[wall]]
    polygon = [[0, 0], [1, 0], [1, 1]]
    [[wall]]
    circle = { center = [0, 0], radius = 1 }
    [[wall]]
    arc = { center = [0, 0], radius = 1, from = 0, to = 1 }
    [[wall]]
    ellipse = { center = [0, 0], radii = [1, 2] }
    [[wall]]
    outline = "M 0 0 Q 1 1 2 0")",
                               "all"));
  use("language.ja");
  use("all_keys", 1);
  use("frames", 1);
  for (std::size_t i = 0; i < control("subject").value().texts.size(); ++i) {
    use("subject", static_cast<double>(i));
    for (const Control& one : lab.controls()) {
      EXPECT_TRUE(!has_english(one.label + one.menu) || one.id == "language.en") << one.label;
      for (const std::string& option : one.texts) {
        EXPECT_FALSE(one.kind == Control::Kind::choice && one.id != "subject" &&
                     has_english(option))
            << option;
      }
    }
  }
}

TEST(JapanesePhrases, HaveTheGapsOfTheirEnglish) {
  for (const auto& [english, translated] : japanese_phrases()) {
    const auto gaps = [](std::string_view text) {
      const std::string filled = fmt::format(fmt::runtime(text), "@", "^", "~", "|");
      return std::ranges::count_if(std::string_view("@^~|"), [&](char mark) {
        return filled.find(mark) != std::string::npos;
      });
    };
    EXPECT_EQ(gaps(translated), gaps(english)) << english;
  }
}

}  // namespace
}  // namespace carom::lab
