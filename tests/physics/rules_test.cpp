// The rules that the engine, the lanes, the placer and the queries share.
#include <gtest/gtest.h>

#include "physics/absorption.hpp"
#include "physics/force_field.hpp"
#include "physics/wall_parts.hpp"
#include "support/assertions.hpp"

namespace carom::physics {
namespace {

TEST(WallParts, AreNumberedFacesFirstAndCarryWhatTheWallStates) {
  const Wall wall{.shape = Polyline{{{0, 0}, {1, 0}, {1, 1}}},
                  .thickness = 0.5,
                  .kick = 3,
                  .material = {.restitution = 0.25},
                  .layers = {.on = 4}};
  const std::vector<WallPart> parts = parts_of(wall, 7);
  ASSERT_EQ(parts.size(), 5U);
  for (std::uint32_t k = 0; k < parts.size(); ++k) {
    EXPECT_EQ(parts[k].piece.kind,
              k < 2 ? geometry::PieceKind::segment : geometry::PieceKind::vertex);
    EXPECT_EQ(parts[k].number, k);
    EXPECT_EQ(parts[k].wall, 7U);
    EXPECT_EQ(parts[k].half_width, 0.25);
    EXPECT_EQ(parts[k].kick, 3);
    EXPECT_EQ(parts[k].surface.restitution, 0.25);
    EXPECT_EQ(parts[k].layers, wall.layers);
  }
}

TEST(WallParts, OfAFilledOutlineFaceOutwardsWhicheverWayItsPointsRun) {
  for (const Polygon& triangle :
       {Polygon{{{0, 0}, {3, 0}, {0, 3}}}, Polygon{{{0, 0}, {0, 3}, {3, 0}}}}) {
    const std::vector<WallPart> parts = parts_of({.shape = triangle, .solid = true});
    ASSERT_EQ(parts.size(), 6U);
    for (const WallPart& face : std::span(parts).first(3)) {
      EXPECT_TRUE(face.piece.front_only);
      EXPECT_GT(dot(face.piece.normal(), face.piece.origin - Vec2{1, 1}), 0);
    }
  }
}

TEST(WallParts, OnlyALineThatIsNotOneWayIsSolidBehind) {
  const Vec2 behind{0.5, -2};
  EXPECT_EQ(parts_of({.shape = Line{{0, 0}, {1, 0}}})[0].distance_to(behind), -2);
  EXPECT_EQ(parts_of({.shape = Line{{0, 0}, {1, 0}}, .one_way = true})[0].distance_to(behind), 2);
  const WallPart segment = parts_of({.shape = Segment{{0, 0}, {1, 0}}})[0];
  EXPECT_EQ(segment.distance_to(behind), 2);
  EXPECT_EQ(segment.distance_to({4, -4}), 5);
}

TEST(WallParts, AShapeFillsItsInsideOnlyIfItIsSolid) {
  const Polygon ell{{{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}};
  for (const Shape& shape : {Shape{ell}, Shape{Box{{1, 1}, {0, 0}}}, Shape{Circle{{0, 0}, 1}}}) {
    const Wall solid{.shape = shape, .solid = true};
    EXPECT_TRUE(fills(solid, {0.5, 0.5}, 0.1));
    EXPECT_FALSE(fills(solid, {1.5, 1.5}, 0.1));
    EXPECT_FALSE(fills({.shape = shape}, {0.5, 0.5}, 0.1));
  }
}

TEST(ForceField, AZoneWinsOverTheBallAndTheBallOverTheWorld) {
  ForceField field = field_on({.linear_drag = 0}, 1,
                              {.gravity = {0, -1}, .table_deceleration = 2, .linear_drag = 3});
  EXPECT_EQ(field.linear_drag, 0);
  EXPECT_EQ(field.table_deceleration, 2);
  EXPECT_FALSE(field.ballistic({0, -1}));
  field.apply({.table_deceleration = 0});
  EXPECT_TRUE(field.ballistic({0, -1}));
  field.apply({.gravity = Vec2{4, 0}, .linear_drag = 5});
  EXPECT_EQ(field.gravity, (Vec2{4, 0}));
  EXPECT_EQ(field.linear_drag, 5);
}

TEST(ForceField, AStepIsBackwardEuler) {
  const ForceField field{.gravity = {1, -10}, .linear_drag = 30};
  const Vec2 before{3, 4};
  const Vec2 after =
      before + (field.gravity + field.drag_at(before)) * (0.5 * field.yield(before, 0.5));
  EXPECT_TRUE(test::near((after - before) / 0.5, field.gravity - after * 30));
}

TEST(Absorption, TakesOnlyABallThatIsSlowerThanTheLimit) {
  EXPECT_FALSE(absorbs({}, {}));
  EXPECT_TRUE(absorbs({.absorb = true}, {1e30, 0}));
  EXPECT_TRUE(absorbs({.absorb = true, .max_speed = 5}, {3, 3.9}));
  EXPECT_FALSE(absorbs({.absorb = true, .max_speed = 5}, {3, 4}));
}

}  // namespace
}  // namespace carom::physics
