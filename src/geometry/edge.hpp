// A straight or circular stroke between two points.
#pragma once

#include <array>

#include "geometry/measure.hpp"
#include "geometry/trig.hpp"

namespace carom::geometry {

/// Nothing here goes by way of the circle's centre, so all holds however flat the arc is.
struct Edge {
  Vec2 from{};
  Vec2 to{};
  double bulge = 0;  ///< tan(angle / 4), positive for an arc that runs anticlockwise

  /// tan(x / 2) from tan(x).
  static double halved(double tangent) { return tangent / (1 + std::sqrt(1 + tangent * tangent)); }

  [[nodiscard]] Edge reversed() const { return {to, from, -bulge}; }
  /// How far its middle is from its chord's.
  [[nodiscard]] double sagitta() const { return std::fabs(bulge) * length(to - from) / 2; }
  /// Of an arc.
  [[nodiscard]] double radius() const {
    return length(to - from) * (1 + bulge * bulge) / (4 * std::fabs(bulge));
  }
  /// The unit tangents at its start and its end.
  [[nodiscard]] std::array<Vec2, 2> tangents() const {
    const Vec2 chord = (to - from) / length(to - from);
    if (bulge == 0) return {chord, chord};
    const Vec2 half_turn = Vec2{1 - bulge * bulge, 2 * bulge} / (1 + bulge * bulge);
    return {turned_back(chord, half_turn), turned(chord, half_turn)};
  }
  [[nodiscard]] std::array<Edge, 2> halves() const {
    const Vec2 middle = from + ((to - from) - perp(to - from) * bulge) / 2;
    return {{{from, middle, halved(bulge)}, {middle, to, halved(bulge)}}};
  }
  /// Holds it, if not tightly.
  [[nodiscard]] Bounds bounds() const { return bounds_between(from, to).grown(sagitta()); }

  [[nodiscard]] double distance_to(Vec2 point) const;
  /// Whether a ray from the point towards +x crosses it an odd number of times.
  [[nodiscard]] bool crosses_ray(Vec2 point) const;
  /// Whether they cross or touch.
  [[nodiscard]] bool meets(const Edge& other) const;
};

}  // namespace carom::geometry
