// Sizes, bounds and rounding errors.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

#include "carom/vec2.hpp"
#include "tolerances.hpp"

namespace carom::geometry {

constexpr double never = std::numeric_limits<double>::infinity();
/// In place of an index.
constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

using tolerance::deep;
using tolerance::epsilon;
using tolerance::rounding;

/// A cheap upper bound on the length.
inline double norm1(Vec2 a) { return std::fabs(a.x) + std::fabs(a.y); }

constexpr double square(double a) { return a * a; }

constexpr double& component(Vec2& a, int axis) { return axis == 0 ? a.x : a.y; }
constexpr double component(const Vec2& a, int axis) { return axis == 0 ? a.x : a.y; }

/// An upright box; the default one is empty.
struct Bounds {
  Vec2 low{never, never};
  Vec2 high{-never, -never};

  static Bounds around(Vec2 center, double reach) { return Bounds{center, center}.grown(reach); }

  void include(Vec2 point) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y)};
  }
  void include(const Bounds& other) {
    if (other.empty()) return;
    include(other.low);
    include(other.high);
  }
  [[nodiscard]] Bounds grown(Vec2 margin) const { return {low - margin, high + margin}; }
  [[nodiscard]] Bounds grown(double margin) const { return grown(Vec2{margin, margin}); }
  [[nodiscard]] bool empty() const { return low.x > high.x; }
  [[nodiscard]] Vec2 size() const { return high - low; }
  [[nodiscard]] Vec2 center() const { return (low + high) * 0.5; }
  /// What it has in common with another.
  [[nodiscard]] Bounds within(const Bounds& other) const {
    return {{std::max(low.x, other.low.x), std::max(low.y, other.low.y)},
            {std::min(high.x, other.high.x), std::min(high.y, other.high.y)}};
  }
  [[nodiscard]] bool meets(const Bounds& other) const {
    // One branch in place of four that cannot be predicted.
    return std::max(std::max(low.x - other.high.x, other.low.x - high.x),
                    std::max(low.y - other.high.y, other.low.y - high.y)) <= 0;
  }
};

inline Bounds bounds_between(Vec2 a, Vec2 b) {
  Bounds bounds{a, a};
  bounds.include(b);
  return bounds;
}

}  // namespace carom::geometry
