// A scene's walls, zones and periodic box as the faces that the vector path tests.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "carom/scene.hpp"
#include "geometry/periodic_box.hpp"
#include "geometry/piece.hpp"
#include "physics/surface.hpp"

namespace carom::ensemble {

enum class FaceKind : std::uint8_t {
  plane,  ///< endless and solid behind: a line, a wrap edge, or the inside of a convex outline
  flat,
  convex,
  concave,
};

/// One side of a piece.
template <class T>
struct FaceOf {
  Vector2<T> origin{};
  Vector2<T> drift{};
  /// Flat: its normal and its direction. Round: the normals of the sector that it covers.
  Vector2<T> first{};
  Vector2<T> second{};
  T reach{};   ///< flat: how far the ball's centre stays away; round: the radius on which it does
  T middle{};  ///< flat: where its middle is along it; round: infinite if it goes all round, or 0
  T extent{};  ///< flat: half its length; round: the squared radius past which a ball is behind it
  T wide{};    ///< positive for a sector of more than half a turn
  T part{};    ///< the number of its piece
};

/// A piece, with what its owner says about it.
struct Part {
  enum class Role : std::uint8_t { wall, zone, wrap };

  geometry::Piece piece{};
  Role role = Role::wall;
  std::uint32_t owner = 0;  ///< the wall, the zone, or the edge: -x, +x, -y, +y
  int only_side = 0;        ///< the one face that the ball can reach, if there is just one
  bool endless = false;     ///< it may be taken for a plane
  bool one_way = false;
  double half_width = 0;
  Vec2 drift{};
  physics::Surface surface{};
  double kick = 0;

  [[nodiscard]] bool has_side(int side) const { return only_side != -side; }
  [[nodiscard]] FaceKind kind(int side) const;
  [[nodiscard]] double reach(double radius) const {
    return role == Role::wall ? radius + half_width : 0;
  }
  [[nodiscard]] FaceOf<double> face(int side, double radius, std::uint32_t number) const;
};

/// Bounds over some parts, from which the margins follow.
struct Extremes {
  double scale = 0;
  bool has_lines = false;
  double drift = 0;
  double widest = 0;                          ///< half a thickness
  double longest = 0;                         ///< of a length or radius
  double tightest_convex = geometry::never;   ///< radius, with half the thickness; not 0
  double tightest_concave = geometry::never;  ///< radius, less half the thickness
  double kink = 0;                            ///< at a smooth joint
  bool has_vertices = false;                  ///< of thin walls

  void include(const Part& part);
};

/// Appends the parts of one wall or zone, or of the periodic box. `start` tells on which side of
/// closed outlines the ball is. With `point`, the vertices that a point cannot hit are left out.
void add_wall(const Wall& wall, std::uint32_t index, std::span<const Vec2> images, Vec2 start,
              bool point, std::vector<Part>& parts);
void add_zone(const Zone& zone, std::uint32_t index, std::vector<Part>& parts);
void add_wrap(const geometry::PeriodicBox& box, std::vector<Part>& parts);

/// The way out of the periodic box over one of its edges.
inline Vec2 outward_of_edge(std::uint32_t edge) {
  constexpr std::array<Vec2, 4> ways{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};
  return ways[edge];
}

}  // namespace carom::ensemble
