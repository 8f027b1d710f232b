// The gates of short arcs, against the solvers that they spare.
#include "geometry/gate.hpp"

#include <gtest/gtest.h>

#include "geometry/shape.hpp"
#include "support/random.hpp"

namespace carom::geometry {
namespace {

TEST(Gate, HidesNoTouch) {
  int touches = 0;
  int spared = 0;
  for (std::uint64_t seed = 0; seed < 20'000; ++seed) {
    test::Random random(seed);
    const Piece arc = pieces_of(Polyline{{random.in_square(0.3), random.in_square(0.3)},
                                         {random.between(-0.9, 0.9)}})
                          .front();
    Piece plain = arc;
    plain.smooth = false;
    const Vec2 start = random.in_square(1);
    const Parabola path{start, random.in_square(1) - start,
                        random.one_of({Vec2{}, random.in_square(2), start})};
    const Probe probe{.reach = random.one_of({0.0, 0.05, 0.4}), .error = {1e-14, 1e-14, 1e-14}};
    if (distance_to(arc, start) < probe.reach) continue;
    const double time = first_touch(plain, path, probe);
    ASSERT_EQ(first_touch(arc, path, probe), time) << seed;
    touches += time < never ? 1 : 0;
    spared += misses(path, arc, 1, probe, never) ? 1 : 0;
  }
  EXPECT_GT(touches, 2000);
  EXPECT_GT(spared, 3000);
}

}  // namespace
}  // namespace carom::geometry
