// Velocities drawn from a gas at a temperature T. Boltzmann's constant is 1.
//
// In the gas each part of a velocity is normal, with the variance T / m (Maxwell). Among the balls
// that leave a wall the fast ones count for more, in proportion to their normal speed u, which so
// has the density u exp(-m u^2 / 2 T) (Rayleigh).
#pragma once

#include <bit>

#include "geometry/random.hpp"

namespace carom::physics {

/// Each `draw` is another.
inline Vec2 maxwell_velocity(const geometry::Random& random, std::uint64_t draw, double temperature,
                             double mass) {
  return Vec2{random.normal(2 * draw), random.normal(2 * draw + 1)} * std::sqrt(temperature / mass);
}

/// A wait with the mean 1.
inline double exponential(const geometry::Random& random, std::uint64_t draw) {
  return 0 - geometry::portable_log(1 - random.uniform(draw));
}

/// As the wall sees it.
inline Vec2 velocity_off_wall(const geometry::Random& random, Vec2 normal, double temperature,
                              double mass) {
  const double across = std::sqrt(2 * exponential(random, 0));
  return (normal * across + perp(normal) * random.normal(1)) * std::sqrt(temperature / mass);
}

/// The draws for one ball at one instant. They depend on nothing that went before, and so neither
/// on other balls nor on how time was cut. `cause` tells apart several at that instant.
inline geometry::Random draws_at(std::uint64_t seed, std::uint64_t ball_serial, double time,
                                 std::uint64_t cause) {
  const geometry::Random own(seed, ball_serial);
  return {own.bits(std::bit_cast<std::uint64_t>(time)), cause};
}

}  // namespace carom::physics
