// Seeded random numbers with the same bits on every platform.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <initializer_list>
#include <string>

#include "carom/vec2.hpp"

namespace carom::test {

/// SplitMix64 (Steele, Lea and Flood 2014).
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t bits() {
    std::uint64_t z = state_ += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30U)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27U)) * 0x94d049bb133111eb;
    return z ^ (z >> 31U);
  }

  double between(double low, double high) {
    return low + (high - low) * static_cast<double>(bits() >> 11U) * 0x1p-53;
  }

  int below(int count) { return static_cast<int>(between(0, count)); }
  bool chance(double probability) { return between(0, 1) < probability; }
  Vec2 in_square(double half) { return {between(-half, half), between(-half, half)}; }

  template <class Value>
  Value one_of(std::initializer_list<Value> values) {
    return values.begin()[below(static_cast<int>(values.size()))];
  }

  /// By rejection, since sine and cosine differ between platforms.
  Vec2 direction() {
    for (;;) {
      const Vec2 point = in_square(1);
      if (const double size = length(point); size > 0.1 && size < 1) return point / size;
    }
  }

 private:
  std::uint64_t state_;
};

/// How many seeds a property tries: `usual`, or CAROM_SEEDS if that is set.
inline std::uint64_t seed_count(std::uint64_t usual) {
  const char* stated = std::getenv("CAROM_SEEDS");  // NOLINT(concurrency-mt-unsafe)
  return stated != nullptr ? std::stoull(stated) : usual;
}

}  // namespace carom::test
