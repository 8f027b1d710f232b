// The true ellipse, which only points meet.
#pragma once

#include <optional>

#include "geometry/piece.hpp"

namespace carom::geometry {

/// The ellipse that the shape was made from, if its edges still lie on that.
std::optional<Piece> true_ellipse(const Shape& shape);

/// Of the nearest point of an ellipse.
Standing standing_by_ellipse(const Piece& ellipse, Vec2 point);

/// An offset from the ellipse's centre, in the frame in which it is the circle of its lesser
/// radius. No length grows.
template <class T>
Vector2<T> squeezed(const Piece& ellipse, const Vector2<T>& offset) {
  const Vec2 axis = ellipse.first * (ellipse.minor_radius / ellipse.size);
  const Vec2 across = perp(ellipse.first);
  return {offset.x * axis.x + offset.y * axis.y, offset.x * across.x + offset.y * across.y};
}

}  // namespace carom::geometry
