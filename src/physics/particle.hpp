// A ball at one instant, and a wall that it touches.
#pragma once

#include <cstdint>

#include "geometry/approach.hpp"
#include "physics/force_field.hpp"
#include "physics/surface.hpp"
#include "physics/wall_motion.hpp"

namespace carom::physics {

struct Particle {
  Vec2 position{};
  Vec2 velocity{};
  double spin = 0;
  double radius = 0;
  double mass = 1;
  double inverse_inertia = 0;  ///< 1 / inertia_factor, and 0 for a point
  double position_error = 0;   ///< how far the position may be off
  double growth = 0;           ///< the rate of its radius

  [[nodiscard]] double kinetic_energy() const {
    const double turning =
        inverse_inertia > 0 ? geometry::square(spin * radius) / inverse_inertia : 0;
    return 0.5 * mass * (length_squared(velocity) + turning);
  }
};

/// Kinetic and potential.
inline double energy_of(const Particle& ball, Vec2 gravity) {
  return ball.kinetic_energy() - ball.mass * dot(gravity, ball.position);
}

/// A face of a wall that a ball touches or is near.
struct WallTouch {
  std::uint32_t wall = 0;
  std::uint32_t part = 0;  ///< the piece's number within its wall
  int side = 1;
  bool pointed = false;    ///< a point ball on a vertex: the normal is against its velocity
  bool undecided = false;  ///< the position gave no side or no normal, so one was chosen
  Vec2 normal{};           ///< towards the ball
  double gap = 0;
  double reach = 0;
  double curvature = 0;  ///< of the path of a centre that stays in touch; positive if convex
  double inset = 0;      ///< how far within the face's nearer end
  Vec2 outward{};        ///< the way out over that end
  Vec2 wall_velocity{};  ///< at the point of contact
  geometry::ErrorBound error{};
  Frame frame{};
  const geometry::Piece* piece = nullptr;
  const WallMotion* motion = nullptr;
  Surface surface{};  ///< after the material rule
  double kick = 0;
  double growth = 0;  ///< the ball's
  /// Inside a ring or a wide arc, by how much the ball could grow; 0 if it does not fit.
  double play = geometry::never;

  /// Of the gap.
  [[nodiscard]] double rate(Vec2 velocity) const {
    return dot(velocity - wall_velocity, normal) - growth;
  }

  /// The gap's second derivative, for a ball that hardly moves along the normal.
  [[nodiscard]] double opening(const Particle& ball, Vec2 acceleration) const {
    const double along = cross(normal, ball.velocity - frame.velocity_at(ball.position));
    return dot(acceleration - frame.acceleration_at(ball.position, ball.velocity), normal) +
           curvature * along * along;
  }
};

using tolerance::least_hop;
using tolerance::least_wedge;

/// The normal speed up to which an approach is a touch and not an impact: one whose hop
/// would be too low to follow, or that errors can explain. `opening` is the gap's second
/// derivative.
inline double touch_speed(double opening, double radius, const geometry::ErrorBound& error) {
  const double height = opening < 0 ? std::max(least_hop * radius, error.position) : error.position;
  return std::sqrt(2 * tolerance::touch_height * std::fabs(opening) * height) + error.speed;
}

/// A speed whose energy is far below that of a fall by the position's error.
inline double still_speed(double acceleration, double position_error) {
  return tolerance::still_speed * std::sqrt(2 * acceleration * position_error);
}

}  // namespace carom::physics
