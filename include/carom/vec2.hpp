/// Vectors in the plane. Header-only.
#pragma once

#include <cmath>
#include <optional>

namespace carom {

#include "carom/detail/vector.inl"

using Vec2 = Vector2<double>;

constexpr bool operator==(Vec2 a, Vec2 b) { return a.x == b.x && a.y == b.y; }
constexpr Vec2& operator+=(Vec2& a, Vec2 b) { return a = a + b; }
constexpr Vec2& operator-=(Vec2& a, Vec2 b) { return a = a - b; }
constexpr Vec2& operator*=(Vec2& a, double factor) { return a = a * factor; }
constexpr Vec2& operator/=(Vec2& a, double divisor) { return a = a / divisor; }

constexpr double length_squared(Vec2 a) { return dot(a, a); }

/// Right also where the square of the length would overflow or underflow.
inline double length(Vec2 a) {
  const double square = dot(a, a);
  if (square > 0x1p-900 && square < 0x1p900) return std::sqrt(square);
  const double scale = square < 1 ? 0x1p600 : 0x1p-600;
  return std::sqrt(length_squared(a * scale)) / scale;
}

/// The unit vector along `a`; nothing if `a` is zero or not finite.
inline std::optional<Vec2> normalize(Vec2 a) {
  const double size = length(a);
  if (!(size > 0) || !std::isfinite(size)) return std::nullopt;
  return a / size;
}

/// The unit vector along `a`, or `fallback` if it has no direction.
inline Vec2 normalize_or(Vec2 a, Vec2 fallback) { return normalize(a).value_or(fallback); }

/// The part of `a` along `unit`, which must have length 1.
constexpr Vec2 project_onto_unit(Vec2 a, Vec2 unit) { return unit * dot(a, unit); }

/// The part of `a` across `unit`, which must have length 1.
constexpr Vec2 reject_from_unit(Vec2 a, Vec2 unit) { return a - project_onto_unit(a, unit); }

/// The part of `a` along `direction`; zero if `direction` is zero.
constexpr Vec2 project_onto(Vec2 a, Vec2 direction) {
  const double square = dot(direction, direction);
  return square > 0 ? direction * (dot(a, direction) / square) : Vec2{};
}

/// The part of `a` across `direction`; all of `a` if `direction` is zero.
constexpr Vec2 reject_from(Vec2 a, Vec2 direction) { return a - project_onto(a, direction); }

/// The mirror image of `a` in a wall with this unit normal.
constexpr Vec2 reflect(Vec2 a, Vec2 unit_normal) {
  return a - unit_normal * (2 * dot(a, unit_normal));
}

/// `a`, lengthened to `least` if it is shorter. Zero stays zero.
inline Vec2 clamp_length_min(Vec2 a, double least) {
  return length(a) < least ? normalize_or(a, {}) * least : a;
}

/// Each component brought into [0, period). The periods must be positive.
inline Vec2 modulo(Vec2 a, Vec2 period) {
  const auto wrap = [](double value, double size) {
    const double rest = std::fmod(value, size);
    const double shifted = rest < 0 ? rest + size : std::fabs(rest);
    return shifted < size ? shifted : 0.0;  // a tiny negative rest rounds up to the period
  };
  return {wrap(a.x, period.x), wrap(a.y, period.y)};
}

/// Each component to the nearest whole number, halves away from zero.
inline Vec2 round(Vec2 a) { return {std::round(a.x), std::round(a.y)}; }

/// Whether each component of `a` is within `tolerance` of that of `b`.
constexpr bool almost_equal(Vec2 a, Vec2 b, double tolerance) {
  const Vec2 d = a - b;
  return d.x <= tolerance && -d.x <= tolerance && d.y <= tolerance && -d.y <= tolerance;
}

}  // namespace carom
