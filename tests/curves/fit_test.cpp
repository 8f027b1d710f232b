// The arcs that curves become, against the curves themselves.
#include "carom/curves.hpp"
#include "support/random_curves.hpp"
#include "support/stage.hpp"

namespace carom::test {
namespace {

using Cubic = std::array<Vec2, 4>;

Vec2 on_cubic(Cubic points, double t) {
  for (std::size_t left = 3; left > 0; --left) {
    for (std::size_t k = 0; k < left; ++k) points[k] += (points[k + 1] - points[k]) * t;
  }
  return points[0];
}

/// The angles by which an open outline turns at its joints.
std::vector<double> kinks_of(const Shape& shape) {
  const auto& line = std::get<Polyline>(shape);
  const auto heading = [&](std::size_t k, double end) {
    const Vec2 chord = line.points[k + 1] - line.points[k];
    return std::atan2(chord.y, chord.x) +
           (line.bulges.empty() ? 0 : 2 * end * std::atan(line.bulges[k]));
  };
  std::vector<double> kinks;
  for (std::size_t k = 1; k + 1 < line.points.size(); ++k)
    kinks.push_back(std::abs(std::remainder(heading(k, -1) - heading(k - 1, 1), full_turn)));
  return kinks;
}

double worst_kink(const Shape& shape) { return std::ranges::max(kinks_of(shape)); }

std::string refusal_of(std::string_view path, std::optional<double> tolerance = {}) {
  try {
    make_outline(path, tolerance);
  } catch (const Error& error) {
    return error.key() + ": " + error.what();
  }
  return "";
}

TEST(Fit, AnyCubicIsFollowedWithinTheTolerance) {
  for (std::uint64_t seed = 0; seed < seed_count(60); ++seed) {
    Random random(seed);
    Cubic cubic{random.in_square(1), random.in_square(1), random.in_square(1), random.in_square(1)};
    if (seed % 7 == 0) cubic[1] = cubic[0];
    if (seed % 11 == 0) cubic[3] = cubic[0];
    const double tolerance = random.one_of({1e-2, 1e-4, 1e-7});
    const std::vector<Piece> pieces = pieces_of(make_outline(
        command('M', {cubic[0]}) + command('C', {cubic[1], cubic[2], cubic[3]}), tolerance));
    for (int k = 0; k <= 300; ++k)
      ASSERT_LE(distance_to(pieces, on_cubic(cubic, k / 300.0)), tolerance) << seed;
  }
}

TEST(Fit, TangentsAgreeAndArcsGrowWithTheCubeRootOfTheTolerance) {
  const Shape coarse = make_outline("M0 0 C1 2 2 -2 3 0 S4 1 5 1 Q6 1 6 0", 1e-5);
  const Shape fine = make_outline("M0 0 C1 2 2 -2 3 0 S4 1 5 1 Q6 1 6 0", 1e-8);
  EXPECT_LT(worst_kink(coarse), 1e-11);
  EXPECT_LT(worst_kink(fine), 1e-10);
  EXPECT_NEAR(
      static_cast<double>(pieces_of(fine).size()) / static_cast<double>(pieces_of(coarse).size()),
      10, 3);
}

TEST(Fit, ACuspStaysACorner) {
  const Shape shape = make_outline("M0 0 C1 1 0 1 1 0");
  EXPECT_LT(distance_to(pieces_of(shape), {0.5, 0.75}), 1e-6);
  EXPECT_GT(worst_kink(shape), 1);
  EXPECT_LT(pieces_of(shape).size(), 400U);
}

TEST(Fit, CircularArcsAreExactForAllFlags) {
  for (const auto& [flags, center, inner] :
       {std::tuple("0 1", Vec2{3, 4}, Vec2{3, -1}), std::tuple("1 1", Vec2{3, -4}, Vec2{3, -9}),
        std::tuple("0 0", Vec2{3, -4}, Vec2{3, 1}), std::tuple("1 0", Vec2{3, 4}, Vec2{3, 9})}) {
    const std::vector<Piece> pieces =
        pieces_of(make_outline(std::string("M0 0 A5 5 0 ") + flags + " 6 0"));
    EXPECT_LE(pieces.size(), 4U);
    EXPECT_LT(distance_to(pieces, inner), 1e-14) << flags;
    for (const Piece& piece : pieces)
      EXPECT_TRUE(near(std::get<Arc>(piece).center, center)) << flags;
  }
}

TEST(Fit, AnEllipseIsFollowedWithinTheTolerance) {
  const std::vector<Piece> pieces = pieces_of(make_ellipse({{1, 2}, {5, 0.5}, 0.3}, 1e-6));
  for (int k = 0; k < 500; ++k) {
    const Vec2 own{5 * std::cos(k * 0.1), 0.5 * std::sin(k * 0.1)};
    ASSERT_LE(distance_to(pieces, Vec2{1, 2} + turned(own, 0.3)), 1e-6);
  }
}

TEST(Fit, AJointIsSmoothedOnlyIfRoundingExplainsItsKink) {
  const std::string rounded = "M0 0 L100 30 C133.3 40.1 160 80 200 80 C240 80.1 260 40 300 40";
  EXPECT_LT(worst_kink(make_outline(rounded)), 1e-10);
  EXPECT_GT(worst_kink(make_outline(rounded, 1e-4)), 1e-3);
  EXPECT_NEAR(worst_kink(make_outline("M0 0 L100 0 C130 3 160 80 200 80")), std::atan(0.1), 1e-9);
  EXPECT_NEAR(worst_kink(make_outline("M0 0 L100 0 L200 0.01")), 1e-4, 1e-9);
}

TEST(Fit, AnOutlineIsAPolygonIfAllItsSubpathsAreClosed) {
  EXPECT_EQ(std::get<Polygon>(make_outline("M0 0H9V9H0Z m1 1h1v1z")).starts,
            std::vector<std::uint64_t>{4});
  EXPECT_TRUE(std::holds_alternative<Polygon>(make_outline("M0 0 C9 0 0 9 0.0001 0")));
  EXPECT_EQ(std::get<Polyline>(make_outline("M0 0H9V9Z M1 1h1")).points.size(), 6U);
}

TEST(Fit, BadDataIsRefusedWithItsCause) {
  EXPECT_TRUE(mentions(refusal_of(""), "outline: outline draws nothing"));
  EXPECT_TRUE(mentions(refusal_of("M0 0 Q1 1"), "needs a number at its end"));
  EXPECT_TRUE(mentions(refusal_of("0 0 1 1"), "needs the command M"));
  EXPECT_TRUE(mentions(refusal_of("M0 0 L1e60 0"), "less than 1e50"));
  EXPECT_TRUE(mentions(refusal_of("M0 0 L1 0", 0), "tolerance: "));
  EXPECT_THROW(make_ellipse({{}, {1, 0}}), Error);
}

}  // namespace
}  // namespace carom::test
