// Linear maps of the plane, with a shift.
#pragma once

#include <numbers>

#include "geometry/trig.hpp"

namespace carom::curves {

/// The images of the two axes and of the origin.
struct Affine {
  Vec2 x{1, 0};
  Vec2 y{0, 1};
  Vec2 origin{};

  [[nodiscard]] Vec2 direction(Vec2 a) const { return x * a.x + y * a.y; }
  [[nodiscard]] Vec2 point(Vec2 a) const { return direction(a) + origin; }
  /// `inner` acts first.
  Affine operator*(const Affine& inner) const {
    return {direction(inner.x), direction(inner.y), point(inner.origin)};
  }
};

inline Affine translation(Vec2 offset) { return {.origin = offset}; }
inline Affine scaling(Vec2 factors) { return {{factors.x, 0}, {0, factors.y}}; }

inline Affine rotation(double degrees) {
  Vec2 x = geometry::unit_at(std::fmod(degrees, 360) / 180 * std::numbers::pi);
  if (std::fmod(degrees, 90) == 0) x = round(x);  // upright walls stay exactly upright
  return {x, {-x.y, x.x}};
}

}  // namespace carom::curves
