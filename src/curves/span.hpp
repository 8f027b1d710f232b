// The true curves of an outline, before arcs are fitted to them.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "carom/vec2.hpp"

namespace carom::curves {

/// A curve P(t) for t from 0 to 1.
struct Span {
  enum class Kind : std::uint8_t { line, cubic, conic };

  Kind kind = Kind::line;
  Vec2 from{};
  Vec2 to{};
  /// A cubic Bezier curve has two. A conic is a rational quadratic one, and has the first.
  std::array<Vec2, 2> handles{};
  double weight = 1;       ///< of a conic's handle
  bool continues = false;  ///< it is a later part of one arc command
  /// Added to P' at each end, by a cubic that changes nothing else there. It smooths a joint.
  std::array<Vec2, 2> bends{};

  /// P(t) and P'(t).
  [[nodiscard]] std::array<Vec2, 2> at(double t) const {
    const double s = 1 - t;
    // From `from`, so that a small curve keeps its digits far from the origin.
    const Vec2 a = handles[0] - from;
    const Vec2 b = handles[1] - from;
    const Vec2 c = to - from;
    Vec2 way = c * t;
    Vec2 rate = c;
    if (kind == Kind::cubic) {
      way = a * (3 * s * s * t) + b * (3 * s * t * t) + c * (t * t * t);
      rate = (a * (s * s) + (b - a) * (2 * s * t) + (c - b) * (t * t)) * 3;
    } else if (kind == Kind::conic) {
      const double sum = s * s + 2 * weight * s * t + t * t;
      way = (a * (2 * weight * s * t) + c * (t * t)) / sum;
      rate = (a * (weight * s * s) + c * (s * t) + (c - a) * (weight * t * t)) * (2 / (sum * sum));
    }
    return {t == 1 ? to : from + (way + (bends[0] * s - bends[1] * t) * (s * t)),
            rate + bends[0] * (s * (1 - 3 * t)) + bends[1] * (t * (1 - 3 * s))};
  }
};

/// Each span starts where the one before it ends. There is at least one.
struct Subpath {
  std::vector<Span> spans{};
  bool closed = false;  ///< by the command Z, whose line is among the spans
};

}  // namespace carom::curves
