// Counter-based random numbers: a draw depends only on its seed, stream and counter, so draws can
// be made in any order, on any thread, with the same bits on every platform.
#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>

#include "geometry/trig.hpp"

namespace carom::geometry {

/// The natural logarithm of a positive number, to a few ulps, without the platform's.
inline double portable_log(double x) {
  int exponent = 0;
  double fraction = std::frexp(x, &exponent);
  if (fraction < std::numbers::sqrt2 / 2) {
    fraction *= 2;
    --exponent;
  }
  // log f = 2 atanh(s), and |s| < 0.172 lets twelve terms reach rounding.
  const double s = (fraction - 1) / (fraction + 1);
  double series = 0;
  for (int power = 23; power > 0; power -= 2) series = series * (s * s) + 1.0 / power;
  return exponent * std::numbers::ln2 + 2 * s * series;
}

class Random {
 public:
  constexpr Random(std::uint64_t seed, std::uint64_t stream)
      : key_(scramble(scramble(seed) ^ stream)) {}

  /// The counter is scrambled before it meets the key, so no stream is a shifted copy of another.
  [[nodiscard]] constexpr std::uint64_t bits(std::uint64_t counter) const {
    return scramble(key_ ^ scramble(counter));
  }

  /// In [0, 1).
  [[nodiscard]] constexpr double uniform(std::uint64_t counter) const {
    return to_fraction(bits(counter));
  }

  /// A unit vector, all directions alike.
  [[nodiscard]] Vec2 direction(std::uint64_t counter) const {
    return unit_at(2 * std::numbers::pi * uniform(counter));
  }

  /// Mean 0 and standard deviation 1, by Box and Muller's method.
  [[nodiscard]] double normal(std::uint64_t counter) const {
    const double above_zero = 1 - to_fraction(scramble(bits(counter)));
    return std::sqrt(-2 * portable_log(above_zero)) * direction(counter).x;
  }

 private:
  /// One step of SplitMix64.
  static constexpr std::uint64_t scramble(std::uint64_t x) {
    x += 0x9e3779b97f4a7c15;
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
    x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
    return x ^ (x >> 31);
  }

  static constexpr double to_fraction(std::uint64_t x) {
    return static_cast<double>(x >> 11) * 0x1p-53;
  }

  std::uint64_t key_;
};

}  // namespace carom::geometry
