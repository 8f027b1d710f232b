// Sine and cosine with the same bits on every platform.
#pragma once

#include "carom/vec2.hpp"

namespace carom::geometry {

/// (cos angle, sin angle), to about an ulp.
Vec2 unit_at(double angle);

/// `a` turned by the angle whose cosine and sine are `turn`.
template <class T>
constexpr Vector2<T> turned(const Vector2<T>& a, const Vector2<T>& turn) {
  return {a.x * turn.x - a.y * turn.y, a.x * turn.y + a.y * turn.x};
}

template <class T>
constexpr Vector2<T> turned_back(const Vector2<T>& a, const Vector2<T>& turn) {
  return {dot(a, turn), cross(turn, a)};
}

}  // namespace carom::geometry
