// A ball at one instant, and a wall that it touches.
#pragma once

#include <cstdint>

#include "geometry/approach.hpp"
#include "physics/surface.hpp"
#include "physics/wall_motion.hpp"

namespace carom::physics {

struct Mover {
  Vec2 position{};
  Vec2 velocity{};
  double spin = 0;
  double radius = 0;
  double mass = 1;
  double spin_mobility = 0;  ///< 1 / inertia_factor, and 0 for a point
  double slop = 0;           ///< how far the position may be off

  [[nodiscard]] double kinetic_energy() const {
    const double turning = spin_mobility > 0 ? geometry::square(spin * radius) / spin_mobility : 0;
    return 0.5 * mass * (length_squared(velocity) + turning);
  }
};

/// What acts on a ball where it is, for a unit of mass.
struct Field {
  Vec2 gravity{};
  double table_deceleration = 0;
  double linear_drag = 0;

  [[nodiscard]] bool resists() const { return table_deceleration > 0 || linear_drag > 0; }
};

/// A face of a wall that a ball touches or is near.
struct WallTouch {
  std::uint32_t wall = 0;
  std::uint32_t part = 0;  ///< the piece's number within its wall
  int side = 1;
  bool pointed = false;    ///< a point ball on a vertex: the normal is against its velocity
  bool undecided = false;  ///< the position tells no side or no direction, so one was chosen
  Vec2 normal{};           ///< towards the ball
  double gap = 0;
  double reach = 0;
  double curvature = 0;  ///< of the path of a centre that stays in touch; positive if convex
  double inset = 0;      ///< how far within the face's nearer end
  Vec2 outward{};        ///< the way out over that end
  Vec2 wall_velocity{};  ///< at the point of contact
  geometry::Doubt doubt{};
  Frame frame{};
  const geometry::Piece* piece = nullptr;
  const WallMotion* motion = nullptr;
  Surface surface{};  ///< after the material rule
  double kick = 0;

  [[nodiscard]] double rate(Vec2 velocity) const { return dot(velocity - wall_velocity, normal); }

  /// The gap's second derivative, for a ball that hardly moves along the normal.
  [[nodiscard]] double opening(const Mover& ball, Vec2 acceleration) const {
    const double along = cross(normal, ball.velocity - frame.velocity_at(ball.position));
    return dot(acceleration - frame.acceleration_at(ball.position, ball.velocity), normal) +
           curvature * along * along;
  }
};

/// Two supports whose normals are closer to parallel than this cannot wedge a ball.
constexpr double least_wedge = 1e-7;

/// A hop lower than this part of the radius ends endless bouncing.
constexpr double least_hop = 1e-10;

/// The normal speed up to which an approach is a touch and not an impact: one that would make
/// no hop worth the name, or that errors can explain. `opening` is the gap's second derivative.
inline double touch_speed(double opening, double radius, const geometry::Doubt& doubt) {
  const double height = opening < 0 ? std::max(least_hop * radius, doubt.position) : doubt.position;
  return std::sqrt(4 * std::fabs(opening) * height) + doubt.speed;
}

/// A speed whose energy is far below that of a fall by the position's error.
inline double still_speed(double acceleration, double slop) {
  return 1e-4 * std::sqrt(2 * acceleration * slop);
}

}  // namespace carom::physics
