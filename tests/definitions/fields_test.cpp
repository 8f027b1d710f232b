// The table of fields, against the public structs and the manual.
#include <gtest/gtest.h>

#include <fstream>
#include <set>
#include <sstream>
#include <string>

#include "definitions/check_fields.hpp"
#include "definitions/keys.hpp"
#include "scene/numbers.hpp"

namespace carom::definitions {
namespace {

// Braces may be left out around a member that is itself a struct; it still counts as one.
struct Sample {
  Vec2 pair{};
  std::optional<double> maybe{};
  Shape shape{};
  std::string text{};
};
static_assert(detail::count_members<Sample>() == 4);

/// The words that stand between backquotes in the manual's sections with these headings.
std::set<std::string> documented(const std::set<std::string>& headings) {
  std::ifstream page(CAROM_SOURCE_DIR "/docs/scene-format.md");
  std::string code;
  bool wanted = false;
  for (std::string line; std::getline(page, line);) {
    if (line.starts_with("## ")) wanted = headings.contains(line.substr(3));
    bool quoted = false;
    for (const char letter : line) {
      if (letter == '`') quoted = !quoted;
      const bool of_a_key = (letter >= 'a' && letter <= 'z') || letter == '_';
      code += wanted && quoted && of_a_key ? letter : ' ';
    }
  }
  std::set<std::string> words;
  std::istringstream stream(code);
  for (std::string word; stream >> word;) words.insert(word);
  return words;
}

template <class... Owners>
void expect_documented(const std::set<std::string>& headings) {
  const std::set<std::string> words = documented(headings);
  for (const auto keys : {keys_of<Owners>()...}) {
    for (const std::string_view key : keys) {
      EXPECT_TRUE(words.contains(std::string(key))) << key << " under " << *headings.rbegin();
    }
  }
}

TEST(Fields, TheManualNamesEveryKeyInItsSection) {
  expect_documented<Settings, View>({"Top level"});
  expect_documented<Scene>({"Top level", "`[[zone]]`", "`[ensemble]`"});
  expect_documented<BallEntry>({"`[[ball]]`", "Materials", "Layers"});
  expect_documented<Wall, Circle, Arc, Ellipse, Oscillation, Rotation, Path, Keyframe>(
      {"`[[wall]]`", "Materials", "Layers"});
  expect_documented<Zone>({"`[[zone]]`"});
  expect_documented<Ensemble, Record>({"`[ensemble]`"});
}

TEST(Fields, AFieldCanHaveBoundsOfItsOwn) {
  constexpr Field<&Ball::mass> field{"mass", {2, 3, "from 2 to 3"}};
  const auto refusal = [&](double mass) -> std::string {
    try {
      check_field(Rules(), field, Ball{.mass = mass});
    } catch (const Error& error) {
      return error.what();
    }
    return {};
  };
  EXPECT_EQ(refusal(2), "");
  EXPECT_EQ(refusal(3), "");
  EXPECT_EQ(refusal(1.5), "mass is 1.5, but must be from 2 to 3");
  EXPECT_EQ(refusal(3.5), "mass is 3.5, but must be from 2 to 3");
  EXPECT_EQ(refusal(std::nan("")), "mass is nan, but must be from 2 to 3");
}

TEST(Fields, NoTableHasAKeyTwice) {
  for (const auto keys :
       {keys_of<Scene>(), keys_of<BallEntry>(), keys_of<Wall>(), keys_of<Zone>()}) {
    EXPECT_EQ(std::set(keys.begin(), keys.end()).size(), keys.size());
  }
}

TEST(Fields, AVariedNumberKnowsItsMemberAndField) {
  Scene scene{.balls = {{.ball = {.name = "b"}}, {.ball = {.name = "gas"}, .scatter = Scatter{}}},
              .walls = {{.name = "w",
                         .shape = Polygon{{{0, 0}, {1, 0}, {0, 1}}},
                         .motion = {.oscillate = Oscillation{}}}}};
  const auto expect = [&](std::string_view key, std::string_view field, const void* member) {
    const scene::Number number = scene::find_number(scene, key);
    EXPECT_EQ(number.field, field);
    EXPECT_TRUE(number.real == member || number.whole == member) << key;
  };
  Wall& wall = scene.walls[0];
  expect("gravity.y", "gravity", &scene.settings.gravity.y);
  expect("ball.b.radius", "radius", &scene.balls[0].ball.radius);
  expect("ball.gas.count", "count", &scene.balls[1].scatter->count);
  expect("ball.gas.region.1.x", "region", &scene.balls[1].scatter->region.opposite.x);
  expect("wall.w.polygon.2.y", "polygon", &std::get<Polygon>(wall.shape).points[2].y);
  expect("wall.w.oscillate.phase", "oscillate", &wall.motion.oscillate->phase);
  for (const char* key : {"ball.b.seed", "ball.b.count", "ball.gas.position.x", "view.speed",
                          "wall.w.layers", "wall.w.rotate.rate"}) {
    EXPECT_THROW(scene::find_number(scene, key), Error) << key;
  }
}

}  // namespace
}  // namespace carom::definitions
