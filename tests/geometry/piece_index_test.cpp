// The index against a look at every piece.
#include "geometry/piece_index.hpp"

#include <gtest/gtest.h>

#include <set>

#include "geometry/shape.hpp"
#include "support/random.hpp"

namespace carom::geometry {
namespace {

// Long pieces all over, and a clump of small ones that needs a grid of its own.
class IndexedPieces : public testing::TestWithParam<double> {
 protected:
  IndexedPieces() {
    for (int k = 0; k < 150; ++k) {
      const bool small = k >= 30;
      const double size = small ? 0.002 : 2;
      const Vec2 at = random.in_square(small ? 0.1 : 10);
      const Shape shape =
          random.one_of<Shape>({Segment{at, at + random.direction() * size}, Circle{at, size / 2},
                                Arc{at, size / 2, random.between(0, 6), random.between(0, 6)}});
      pieces.push_back(pieces_of(shape).front());
    }
    std::vector<PieceIndex::Item> items;
    for (std::uint32_t id = 0; id < pieces.size(); ++id)
      items.push_back({id, bounds_of(pieces[id]).grown(1e-9), &pieces[id], 1e-9});
    index = PieceIndex(items, GetParam());
  }

  Vec2 some_place() { return random.in_square(random.one_of({0.1, 10.0, 30.0})); }

  /// Fails if a piece within `reach` of the point is not listed. Gives the number of those pieces.
  [[nodiscard]] int check_listed(const std::set<std::uint32_t>& listed, Vec2 point,
                                 double reach) const {
    int near = 0;
    for (std::uint32_t id = 0; id < pieces.size(); ++id) {
      if (distance_to(pieces[id], point) > reach) continue;
      ++near;
      EXPECT_TRUE(listed.contains(id)) << "piece " << id;
    }
    return near;
  }

  test::Random random{3};
  std::vector<Piece> pieces;
  PieceIndex index;
};
INSTANTIATE_TEST_SUITE_P(CoarseAndFine, IndexedPieces, testing::Values(1.0, 1600.0));

TEST_P(IndexedPieces, AQueryListsAllThatAreNearAndNoneWhoseBoundsAreApart) {
  int near = 0;
  for (int trial = 0; trial < 500 && !HasFailure(); ++trial) {
    const Vec2 place = some_place();
    const double reach = random.one_of({0.01, 1.0});
    const Bounds area = Bounds::around(place, reach);
    std::set<std::uint32_t> listed;
    index.query(area, [&](std::uint32_t id) { listed.insert(id); });
    near += check_listed(listed, place, reach);
    for (const std::uint32_t id : listed)
      EXPECT_TRUE(bounds_of(pieces[id]).grown(1e-8).meets(area));
  }
  EXPECT_GT(near, 500);
}

TEST_P(IndexedPieces, NoPieceIsNearerThanTheClearance) {
  double widest = 0;
  for (int trial = 0; trial < 500; ++trial) {
    const Vec2 place = some_place();
    widest = std::max(widest, index.clearance(place));
    for (const Piece& piece : pieces) ASSERT_LE(index.clearance(place), distance_to(piece, place));
  }
  EXPECT_GT(widest, 1);
}

TEST_P(IndexedPieces, AWalkListsAllThatThePathComesNear) {
  int near = 0;
  for (int trial = 0; trial < 60 && !HasFailure(); ++trial) {
    const Vec2 start = some_place();
    const Parabola path{start, (some_place() - start) / 4,
                        random.chance(0.5) ? random.in_square(1) : Vec2{}};
    const double reach = random.one_of({0.02, 0.5});
    const double from = random.one_of({0.0, 1.0});
    const double limit = random.one_of({5.0, never});
    std::set<std::uint32_t> listed;
    index.walk(path, reach, from, limit, [&](std::uint32_t id) { listed.insert(id); });
    for (int tick = 0; tick <= 200; ++tick)
      near +=
          check_listed(listed, path.at(from + (std::min(limit, 10.0) - from) * tick / 200), reach);
  }
  EXPECT_GT(near, 500);
}

TEST(PieceIndex, AWalkStopsSoonAfterItsVisitorLowersTheLimit) {
  std::vector<PieceIndex::Item> posts;
  for (std::uint32_t id = 0; id < 100; ++id)
    posts.push_back({id, Bounds::around({id + 1.0, 0}, 0.1)});
  double limit = never;
  std::set<std::uint32_t> listed;
  PieceIndex(posts).walk({{0, 0}, {1, 0}}, 0, 0, limit, [&](std::uint32_t id) {
    listed.insert(id);
    limit = std::min(limit, id + 0.9);
  });
  EXPECT_TRUE(listed.contains(0));
  EXPECT_LE(listed.size(), 2U);
}

TEST(PieceIndex, TheClearingMeetsNoItemAndFillsAContainer) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    test::Random random(seed);
    std::vector<PieceIndex::Item> items;
    for (std::uint32_t id = 0; id < 1 + seed % 12; ++id) {
      const Vec2 corner = random.in_square(5);
      items.push_back({id, bounds_between(corner, corner + random.in_square(2))});
    }
    const Bounds clearing = PieceIndex(items).clearing();
    for (const PieceIndex::Item& item : items) EXPECT_FALSE(clearing.meets(item.bounds)) << seed;
  }
  std::vector<PieceIndex::Item> sides;
  for (const Piece& piece : pieces_of(Box{{0, 0}, {9, 2}})) sides.push_back({0, bounds_of(piece)});
  EXPECT_NEAR(norm1(PieceIndex(sides).clearing().size() - Vec2{9, 2}), 0, 1e-6);
}

TEST(PieceIndex, APlaceThatHasOverflowedIsNotCalledClear) {
  const std::vector<PieceIndex::Item> post{{0, Bounds::around({}, 1)}};
  const Vec2 lost{std::nan(""), std::nan("")};
  EXPECT_FALSE(PieceIndex(post).clearance(lost) > 0);
}

TEST(PieceIndex, WithoutItemsEverywhereIsClear) {
  const PieceIndex index(std::span<const PieceIndex::Item>{});
  EXPECT_EQ(index.clearance({1, 2}), never);
  index.query(Bounds::around({}, 1e9), [](std::uint32_t id) { ADD_FAILURE() << id; });
}

}  // namespace
}  // namespace carom::geometry
