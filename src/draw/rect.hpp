// Upright rectangles, and the parts of lines that lie in them.
#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <optional>

#include "carom/vec2.hpp"

namespace carom::draw {

struct Rect {
  Vec2 low{};  ///< in pixels, the top left corner
  Vec2 high{};

  [[nodiscard]] Vec2 size() const { return high - low; }
  [[nodiscard]] Vec2 center() const { return low / 2 + high / 2; }
  [[nodiscard]] bool contains(Vec2 p) const {
    return p.x >= low.x && p.x <= high.x && p.y >= low.y && p.y <= high.y;
  }
  [[nodiscard]] bool overlaps(const Rect& other) const {
    return low.x < other.high.x && other.low.x < high.x && low.y < other.high.y &&
           other.low.y < high.y;
  }
  [[nodiscard]] Vec2 nearest(Vec2 p) const {
    return {std::max(low.x, std::min(p.x, high.x)), std::max(low.y, std::min(p.y, high.y))};
  }
  [[nodiscard]] Rect grown(double margin) const {
    return {low - Vec2{margin, margin}, high + Vec2{margin, margin}};
  }
  [[nodiscard]] Rect with(Vec2 p) const {
    return {{std::min(low.x, p.x), std::min(low.y, p.y)},
            {std::max(high.x, p.x), std::max(high.y, p.y)}};
  }
  [[nodiscard]] Rect within(const Rect& other) const {
    return {{std::max(low.x, other.low.x), std::max(low.y, other.low.y)},
            {std::min(high.x, other.high.x), std::min(high.y, other.high.y)}};
  }
  [[nodiscard]] std::array<Vec2, 4> corners() const {
    return {low, Vec2{high.x, low.y}, high, Vec2{low.x, high.y}};
  }
};

inline Rect rect_between(Vec2 a, Vec2 b) { return Rect{a, a}.with(b); }

inline bool is_finite(Vec2 p) { return std::isfinite(p.x) && std::isfinite(p.y); }

/// The part in `area` of the segment from `a` to `b`, or of the endless line through them.
inline std::optional<std::array<Vec2, 2>> clip(Vec2 a, Vec2 b, const Rect& area,
                                               bool endless = false) {
  const Vec2 step = b - a;
  if (!is_finite(step) || (endless && step == Vec2{})) return std::nullopt;
  double first = endless ? std::numeric_limits<double>::lowest() : 0;
  double last = endless ? std::numeric_limits<double>::max() : 1;
  for (const auto axis : {&Vec2::x, &Vec2::y}) {
    if (step.*axis == 0) {
      if (a.*axis < area.low.*axis || a.*axis > area.high.*axis) return std::nullopt;
      continue;
    }
    const double at_low = (area.low.*axis - a.*axis) / step.*axis;
    const double at_high = (area.high.*axis - a.*axis) / step.*axis;
    first = std::max(first, std::min(at_low, at_high));
    last = std::min(last, std::max(at_low, at_high));
  }
  if (first > last) return std::nullopt;
  return std::array{a + step * first, last == 1 ? b : a + step * last};
}

}  // namespace carom::draw
