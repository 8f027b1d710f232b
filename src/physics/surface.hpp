// The material rule.
#pragma once

#include <cmath>
#include <limits>

#include "carom/bodies.hpp"

namespace carom::physics {

/// A `Material` in compact form: NaN is a value that was not stated.
struct Surface {
  double restitution = 1;
  double friction = 0;
  double tangential_restitution = 0;
  double rolling_resistance = 0;
  double falloff = 0;

  /// For an impact at this normal speed.
  [[nodiscard]] double restitution_at(double approach) const {
    return falloff > 0 && approach > 0 ? restitution / (1 + falloff * approach) : restitution;
  }
};

inline Surface surface_of(const Material& material) {
  constexpr double unstated = std::numeric_limits<double>::quiet_NaN();
  return {material.restitution.value_or(unstated), material.friction.value_or(unstated),
          material.tangential_restitution.value_or(unstated),
          material.rolling_resistance.value_or(unstated),
          material.restitution_falloff.value_or(unstated)};
}

inline double stated_or(double value, double fallback) {
  return std::isnan(value) ? fallback : value;
}

inline double smaller_stated(double a, double b, double fallback) {
  return stated_or(b < a ? b : stated_or(a, b), fallback);
}

inline Surface against_wall(const Surface& ball, const Surface& wall) {
  const Surface usual;
  return {stated_or(wall.restitution, stated_or(ball.restitution, usual.restitution)),
          stated_or(wall.friction, stated_or(ball.friction, usual.friction)),
          stated_or(wall.tangential_restitution,
                    stated_or(ball.tangential_restitution, usual.tangential_restitution)),
          stated_or(wall.rolling_resistance,
                    stated_or(ball.rolling_resistance, usual.rolling_resistance)),
          stated_or(wall.falloff, stated_or(ball.falloff, usual.falloff))};
}

inline Surface between_balls(const Surface& a, const Surface& b) {
  const Surface usual;
  return {smaller_stated(a.restitution, b.restitution, usual.restitution),
          smaller_stated(a.friction, b.friction, usual.friction),
          smaller_stated(a.tangential_restitution, b.tangential_restitution,
                         usual.tangential_restitution),
          smaller_stated(a.rolling_resistance, b.rolling_resistance, usual.rolling_resistance),
          smaller_stated(a.falloff, b.falloff, usual.falloff)};
}

}  // namespace carom::physics
