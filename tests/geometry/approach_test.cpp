// The first touch of each kind of piece, by the closed forms and by the general solver.
#include "geometry/approach.hpp"

#include <gtest/gtest.h>

#include <numbers>

#include "geometry/shape.hpp"
#include "support/random.hpp"

namespace carom::geometry {
namespace {

constexpr ErrorBound usual_error{1e-14, 1e-14, 1e-14};

Piece first_piece(const Shape& shape) { return pieces_of(shape).front(); }

/// Both solvers must give the time.
testing::AssertionResult touches_at(const Piece& piece, const Parabola& path, Probe probe,
                                    double wanted, double accuracy = 1e-13) {
  probe.error = usual_error;
  for (const double got :
       {first_touch(piece, path, probe), first_touch(piece, track_of(path), never, probe)}) {
    if (got != wanted && !(std::fabs(got - wanted) <= accuracy))
      return testing::AssertionFailure() << "touches at " << got << ", not " << wanted;
  }
  return testing::AssertionSuccess();
}

TEST(FirstTouch, OfALineIsTheTimeOfFlight) {
  const Piece floor = first_piece(Line{{0, 0}, {1, 0}});
  EXPECT_TRUE(touches_at(floor, {{0, 5}, {7, -2}}, {.reach = 1}, 2));
  EXPECT_TRUE(touches_at(floor, {{0, 5}, {7, 2}}, {.reach = 1}, never));
  // 4 + 3 t - t^2 = 0
  EXPECT_TRUE(touches_at(floor, {{0, 5}, {7, 3}, {0, -2}}, {.reach = 1}, 4));
}

TEST(FirstTouch, OfASegmentIsFromEitherSideAndBetweenItsEnds) {
  const Piece segment = first_piece(Segment{{0, 0}, {2, 0}});
  EXPECT_TRUE(touches_at(segment, {{1, 3}, {0, -1}}, {.reach = 0.5}, 2.5));
  EXPECT_TRUE(touches_at(segment, {{1, -3}, {0, 1}}, {.reach = 0.5}, 2.5));
  EXPECT_TRUE(touches_at(segment, {{2.1, 3}, {0, -1}}, {.reach = 0.5}, never));
}

TEST(FirstTouch, OfAOneWaySegmentIsOnlyFromItsFront) {
  const Piece gate = pieces_of(Segment{{0, 0}, {2, 0}}, false, true).front();
  const Probe probe{.reach = 0.5, .passable = true};
  EXPECT_TRUE(touches_at(gate, {{1, -1}, {0, 1}}, probe, never));
  // It jumps through from below and lands: -1.5 + 4 t - 2 t^2 = 0 at 0.5 and 1.5.
  EXPECT_TRUE(touches_at(gate, {{1, -1}, {0, 4}, {0, -4}}, probe, 1.5));
}

TEST(FirstTouch, OfACircleIsOnTheSideThatTheBallIsOn) {
  const Piece ring = first_piece(Circle{{0, 0}, 4});
  EXPECT_TRUE(touches_at(ring, {{-10, 3}, {2, 0}}, {.reach = 1}, 3));  // at (-4, 3)
  EXPECT_TRUE(touches_at(first_piece(Circle{{0, 0}, 6}), {{0, 3}, {2, 0}}, {.reach = 1}, 2));
  EXPECT_TRUE(touches_at(ring, {{3, 13}, {}, {0, -2}}, {.reach = 1}, 3));  // at (3, 4)
  EXPECT_TRUE(touches_at(ring, {{0, 1}, {}, {0, -2}}, {.reach = 1}, 2));   // at (0, -3)
}

TEST(FirstTouch, OfAnArcIsThroughItsOpenSide) {
  const Piece bowl = first_piece(Arc{{0, 0}, 5, std::numbers::pi, 2 * std::numbers::pi});
  EXPECT_TRUE(touches_at(bowl, {{3, 10}, {0, -1}}, {}, 14));
  EXPECT_TRUE(touches_at(bowl, {{3, -10}, {0, 1}}, {}, 6));
  EXPECT_TRUE(touches_at(bowl, {{-10, 3}, {1, 0}}, {}, never));
}

TEST(FirstTouch, OfAVertexIsAtTheReach) {
  const Piece end = pieces_of(Segment{{-9, 0}, {0, 0}}).back();
  ASSERT_EQ(end.kind, PieceKind::vertex);
  EXPECT_TRUE(touches_at(end, {{3, 10}, {0, -2}}, {.reach = 5}, 3));
  EXPECT_TRUE(touches_at(end, {{6, 10}, {0, -2}}, {.reach = 5}, never));
}

TEST(FirstTouch, OfAGrazeCountsOnlyIfItIsDeeperThanTheError) {
  const Piece peg = first_piece(Circle{{0, 0}, 1});
  const Piece floor = first_piece(Line{{0, 0}, {1, 0}});
  for (const double depth : {-1e-10, 0.0, 0x1p-50}) {
    EXPECT_TRUE(touches_at(peg, {{-2, 1 - depth}, {1, 0}}, {}, never));
    EXPECT_TRUE(touches_at(floor, {{0, 1 - depth}, {1, -2}, {0, 2}}, {}, never));
  }
  const double depth = 0x1p-42;
  EXPECT_TRUE(touches_at(peg, {{-2, 1 - depth}, {1, 0}}, {}, 2 - std::sqrt(2 * depth), 1e-8));
  EXPECT_TRUE(touches_at(floor, {{0, 1 - depth}, {1, -2}, {0, 2}}, {}, 1 - std::sqrt(depth), 1e-8));
}

TEST(FirstTouch, OfABallInOverlapIsNowOnlyIfItIsClosing) {
  const Piece floor = first_piece(Line{{0, 0}, {1, 0}});
  EXPECT_TRUE(touches_at(floor, {{0, 0.999}, {0, -1}}, {.reach = 1}, 0));
  EXPECT_TRUE(touches_at(floor, {{0, 0.999}, {0, 1}}, {.reach = 1}, never));
}

TEST(FirstClosing, OfALevelGapWaitsUntilItHasSunkByItsError) {
  EXPECT_NEAR(first_closing(Polynomial{0, 0, -1}, never, usual_error), 1e-7, 1e-15);
}

/// Steps by the distance, which cannot skip a touch. Gives `span` if there is none.
double time_by_marching(const std::vector<Piece>& pieces, const Parabola& path, double reach,
                        double span) {
  const double fastest = length(path.velocity) + length(path.acceleration) * span;
  for (double time = 0; time < span;) {
    double gap = never;
    for (const Piece& piece : pieces)
      gap = std::min(gap, distance_to(piece, path.at(time)) - reach);
    if (gap < 1e-11) return time;
    time += gap / fastest;
  }
  return span;
}

TEST(FirstTouch, AgreesWithMarchingForRandomPathsAndShapes) {
  constexpr double span = 4;
  int hits = 0;
  const std::uint64_t seeds = test::seed_count(600);
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    test::Random random(seed);
    const Vec2 a = random.in_square(2);
    const double size = random.between(0.5, 2);
    const std::vector<Piece> pieces =
        pieces_of(random.one_of<Shape>({Segment{a, random.in_square(2)}, Circle{a, size},
                                        Arc{a, size, random.between(0, 6), random.between(0, 6)},
                                        Polygon{{a, random.in_square(2), random.in_square(2)}}}));
    const Parabola path{random.in_square(2), random.in_square(1),
                        random.chance(0.5) ? random.in_square(1) : Vec2{}};
    const Probe probe{random.between(0.05, 0.3), usual_error};
    const double wanted = time_by_marching(pieces, path, probe.reach, span);
    if (wanted == 0) continue;  // it starts in overlap
    double quick = span;
    double general = span;
    for (const Piece& piece : pieces) {
      quick = std::min(quick, first_touch(piece, path, probe));
      general = std::min(general, first_touch(piece, track_of(path), span, probe));
    }
    ASSERT_NEAR(quick, wanted, 1e-7) << "seed " << seed;
    ASSERT_NEAR(general, wanted, 1e-7) << "seed " << seed;
    hits += wanted < span ? 1 : 0;
  }
  EXPECT_GT(hits, seeds / 6);
}

}  // namespace
}  // namespace carom::geometry
