// How far rounding may have put a ball's gap to a wall, or to the edge of a zone, off.
#pragma once

#include "geometry/approach.hpp"
#include "physics/wall_motion.hpp"

namespace carom::physics {

/// The distance from a piece at which the centre touches it. A ball no larger than its error is a
/// point.
inline double reach_of(double radius, double half_width, double position_error) {
  const double reach = radius + half_width;
  return reach > tolerance::point_reach * position_error ? reach : 0;
}

/// For the gap to a piece of a wall and its two derivatives. A `steady` wall has a fixed velocity.
/// `reach` is the ball's radius and half the wall's thickness.
inline geometry::ErrorBound wall_error(const geometry::Piece& piece, bool steady, double reach,
                                       const geometry::Parabola& ball, double position_error,
                                       const Frame& frame, double time) {
  using geometry::norm1;
  using tolerance::clock_rounding;
  using tolerance::rounding;
  double angle = tolerance::normal_rounding + piece.wobble;
  double wall_speed = norm1(frame.velocity);
  double acceleration = norm1(ball.acceleration);
  double position = position_error + rounding * (piece.scale + norm1(frame.center));
  if (piece.kind == geometry::PieceKind::line) {
    position += rounding * norm1(ball.position - frame.center - piece.origin);
  }
  if (piece.smooth) position += piece.wobble * reach;  // a kink parts two faces by this much
  double late = 0;  // the change of the wall's speed within the errors of the clock and the place
  if (!steady) {
    const double arm = norm1(ball.position - frame.center);
    const double swing = norm1(frame.acceleration_at(ball.position, ball.velocity));
    wall_speed += std::fabs(frame.rate) * arm;
    position += rounding * (norm1(frame.pivot) + arm * (1 + std::fabs(frame.angle)));
    angle += rounding * std::fabs(frame.angle);
    acceleration += swing;
    late = tolerance::phase_rounding * time * swing + std::fabs(frame.rate) * position;
  }
  return {position + clock_rounding * time * wall_speed,
          angle * (norm1(ball.velocity) + wall_speed) + late, angle * acceleration};
}

/// A ball's centre as one side of a zone's edge sees it.
inline geometry::Probe edge_probe(const geometry::Piece& edge, const geometry::Parabola& ball,
                                  double position_error, int side) {
  const double angle = tolerance::normal_rounding + edge.wobble;
  return {
      .error = {position_error + tolerance::rounding * edge.scale,
                angle * geometry::norm1(ball.velocity), angle * geometry::norm1(ball.acceleration)},
      .passable = true,
      .boundary_side = side};
}

}  // namespace carom::physics
