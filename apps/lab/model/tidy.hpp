// Numbers from the pointer, rounded to the power of ten just under a `pixel`, so that they are
// short in a file.
#pragma once

#include <cmath>

#include "carom/vec2.hpp"

namespace carom::lab {

inline double tidy(double value, double pixel) {
  const double digits = std::ceil(-std::log10(pixel));
  const double steps = std::pow(10.0, std::abs(digits));
  if (!std::isfinite(steps)) return value;
  return digits >= 0 ? std::round(value * steps) / steps : std::round(value / steps) * steps;
}

inline Vec2 tidy(Vec2 point, double pixel) { return {tidy(point.x, pixel), tidy(point.y, pixel)}; }

}  // namespace carom::lab
