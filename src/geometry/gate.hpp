// A quick test for the many short arcs of a curve that are within a ball's reach.
//
// To touch a face, the centre must start in touch with it, or else come to the arc that is offset
// from it by the reach. That arc is short, and lies in the disc on its chord: the face's gate.
#pragma once

#include <optional>

#include "geometry/approach.hpp"

namespace carom::geometry {

/// Nothing if the piece is no such arc, or the centre may start in touch with this face.
inline std::optional<Circle> gate_of(const Piece& piece, int side, Vec2 start, const Probe& probe) {
  if (!piece.smooth || piece.kind != PieceKind::arc || piece.wide || probe.growth != 0)
    return std::nullopt;
  const double margin = tolerance::departed * probe.error.position +
                        tolerance::index_padding * (piece.scale + norm1(start));
  const Vec2 offset = start - piece.origin;
  if (std::min(cross(piece.first, offset), cross(offset, piece.last)) >= -margin) {
    const double height = side * (length(offset) - piece.size);
    if (height >= -margin && height <= probe.reach + margin) return std::nullopt;
  }
  const double half = std::fabs(piece.size + side * probe.reach) / 2;
  return Circle{piece.origin + (piece.first + piece.last) * half,
                std::sqrt(length_squared(piece.first - piece.last)) * half + margin};
}

/// True only if the parabola does not come into the gate by `limit`. Across its acceleration it
/// moves evenly, and so is level with the gate for one stretch of time.
inline bool misses(const Parabola& path, const Circle& gate, double limit) {
  const Vec2 way = gate.center - path.position;
  const Vec2 pull = path.acceleration;
  if (pull == Vec2{}) {
    const double off = std::max(std::fabs(cross(path.velocity, way)), -dot(path.velocity, way));
    return off * off > square(gate.radius) * length_squared(path.velocity);
  }
  const double size = length(pull);
  const double width = gate.radius * size;
  const double drift = cross(pull, path.velocity);
  if (drift == 0) return std::fabs(cross(pull, way)) > width;
  const double middle = cross(pull, way) / drift;
  const double half = width / std::fabs(drift);
  if (middle + half < 0 || middle - half > limit + tolerance::limit_padding * limit) return true;
  // Within that stretch it stays near its tangent.
  const Vec2 velocity = path.velocity_at(middle);
  const double error = tolerance::doubtful * rounding * std::fabs(middle) *
                       (norm1(path.velocity) + size * std::fabs(middle));
  return std::fabs(cross(velocity, path.at(middle) - gate.center)) >
         (gate.radius + size * half * half / 2 + error) * length(velocity);
}

/// Likewise for one face.
inline bool misses(const Parabola& path, const Piece& piece, int side, const Probe& probe,
                   double limit) {
  const std::optional<Circle> gate = gate_of(piece, side, path.position, probe);
  return gate && misses(path, *gate, limit);
}

}  // namespace carom::geometry
