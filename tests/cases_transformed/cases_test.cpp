// Every case must come out the same when turned, scaled, shifted or put among other balls.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <limits>
#include <optional>
#include <string_view>

#include "carom/io.hpp"
#include "expectation.hpp"
#include "mapped_report.hpp"
#include "support/assertions.hpp"

namespace carom::test {
namespace {

namespace fs = std::filesystem;

enum class Change : std::uint8_t { tilt, extra_balls };

struct Exemption {
  std::string_view name;
  Change change;
  std::string_view reason;
};

constexpr auto exemptions = std::to_array<Exemption>({
    {"galperin-pi", Change::tilt, "each impact of two discs magnifies rounding across their line"},
    {"elastic-drop", Change::tilt, "a tilt by rounding carries the ball 1e-8 aside in 2000 s"},
    {"across-the-wrap", Change::tilt, "a wrap box is upright"},
    {"falling-ball", Change::tilt, "a wrap box is upright"},
    {"lorentz-cell", Change::tilt, "a wrap box is upright"},
    {"lorentz-cell", Change::extra_balls, "nothing is far away in a wrap box"},
    {"across-the-wrap", Change::extra_balls, "nothing is far away in a wrap box"},
    {"falling-ball", Change::extra_balls, "nothing is far away in a wrap box"},
});

struct Variant {
  std::string name;
  Similarity map{};
  bool extra_balls = false;
};

std::ostream& operator<<(std::ostream& out, const Variant& variant) { return out << variant.name; }

bool is_exempt(const fs::path& file, const Variant& variant) {
  return std::ranges::any_of(exemptions, [&](const Exemption& exemption) {
    return file.stem() == exemption.name &&
           (exemption.change == Change::tilt ? !variant.map.keeps_axes() : variant.extra_balls);
  });
}

std::vector<fs::path> case_files() {
  std::vector<fs::path> files;
  for (const auto& entry : fs::recursive_directory_iterator(CAROM_SOURCE_DIR "/tests/cases")) {
    if (entry.path().extension() == ".toml") files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

/// Nothing for a file that the reader itself refuses: it holds no scene to transform.
std::optional<Scene> load_case(const fs::path& file) {
  try {
    return load_scene(file);
  } catch (const Error& error) {
    EXPECT_EQ(file.parent_path().filename(), "refused") << error.what();
    return std::nullopt;
  }
}

/// Smaller, still copies of the first ball. They lie along any endless wall, so as to stay before
/// it.
std::size_t add_far_balls(Scene& scene) {
  Vec2 along{1, 0};
  for (const Wall& wall : scene.walls) {
    if (const auto* line = std::get_if<Line>(&wall.shape)) {
      along = normalize_or(line->to - line->from, along);
    }
  }
  const Ball first = scene.balls.front().ball;
  constexpr auto placings =
      std::to_array<std::pair<double, double>>({{1e3, 0.9}, {-3e3, 0.5}, {1e5, 0.01}});
  for (const auto& [distance, size] : placings) {
    scene.balls.push_back({.ball = {.position = first.position + along * distance,
                                    .radius = first.radius * size,
                                    .material = first.material}});
  }
  return placings.size();
}

void check(const Expectation& expectation, const MappedReport& report, double rounding) {
  SCOPED_TRACE(expectation.path);
  const auto found = report.values().find(expectation.path);
  ASSERT_TRUE(found != report.values().end()) << "it is not in the report";
  const Value& got = found->second;
  const Value& wanted = expectation.wanted;
  if (expectation.is_part) {
    EXPECT_TRUE(mentions(got.text, wanted.text));
    return;
  }
  EXPECT_EQ(got.text, wanted.text);
  ASSERT_EQ(got.numbers.size(), wanted.numbers.size());
  const double tolerance = expectation.tolerance > 0 ? expectation.tolerance + rounding : 0;
  for (std::size_t i = 0; i < got.numbers.size(); ++i) {
    EXPECT_NEAR(got.numbers[i], wanted.numbers[i], tolerance) << report.values().at("stderr").text;
  }
}

class Cases : public testing::TestWithParam<Variant> {};

TEST_P(Cases, MeetTheirExpectations) {
  const Variant& variant = GetParam();
  int tried = 0;
  for (const fs::path& file : case_files()) {
    SCOPED_TRACE(file.stem().string());
    std::optional<Scene> scene = load_case(file);
    if (!scene || is_exempt(file, variant)) continue;
    const std::size_t extras = variant.extra_balls ? add_far_balls(*scene) : 0;
    const MappedReport report(transformed(*scene, variant.map), variant.map, extras);
    // Coordinates far from the origin are coarser, and each impact meets that error anew.
    const double rounding = 16 * std::numeric_limits<double>::epsilon() *
                            length(variant.map.shift) * static_cast<double>(1 + report.impacts());
    for (const Expectation& expectation : read_expectations(file)) {
      check(expectation, report, rounding);
    }
    ++tried;
  }
  EXPECT_GT(tried, 0);
}

std::vector<Variant> variants() {
  const auto turn = [](double angle) { return Vec2{std::cos(angle), std::sin(angle)}; };
  std::vector<Variant> all{{"QuarterTurned", {.turn = {0, 1}}},
                           {"Tilted", {.turn = turn(0.7)}},
                           {"Shifted", {.shift = {137.3, -291.7}}},
                           {"TinyAndQuick", {.length = 1e-6, .time = 1e-6}},
                           {"TinyAndSlow", {.length = 1e-6, .time = 1e6}},
                           {"HugeAndQuick", {.length = 1e6, .time = 1e-6}},
                           {"HugeAndSlow", {.length = 1e6, .time = 1e6}},
                           {"AmongFarBalls", {}, true},
                           {"AllAtOnce", {turn(-2.3), {-17.9, 5.3}, 3.7e-4, 61}, true}};
#ifdef CAROM_SANITIZE
  all.erase(all.begin(),
            all.end() - 2);  // they run the same code, and this build is 20 times slower
#endif
  return all;
}

INSTANTIATE_TEST_SUITE_P(Transformed, Cases, testing::ValuesIn(variants()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace carom::test
