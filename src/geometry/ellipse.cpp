#include "geometry/ellipse.hpp"

#include "geometry/chain.hpp"

namespace carom::geometry {

std::optional<Piece> true_ellipse(const Shape& shape) {
  const auto* polygon = std::get_if<Polygon>(&shape);
  if (polygon == nullptr || !polygon->source || !polygon->source->ellipse) return std::nullopt;
  const auto [center, radii, angle] = *polygon->source->ellipse;
  const double major = std::max(radii.x, radii.y);
  const double minor = std::min(radii.x, radii.y);
  // Its tips are found in the squeezed frame, whose rounding they stretch.
  const Piece ellipse{.kind = PieceKind::ellipse,
                      .smooth = true,
                      .origin = center,
                      .first = radii.x == major ? unit_at(angle) : perp(unit_at(angle)),
                      .size = major,
                      .scale = (norm1(center) + major) * std::min(major / minor, tolerance::deep),
                      .minor_radius = minor};
  const double allowed = std::max(polygon->source->tolerance.value_or(0),
                                  2 * tolerance::curve_fit * (major + norm1(center)));
  bool on_it = polygon->starts.empty();
  for_each_edge(*polygon, [&](const Edge& edge, bool /*first*/) {
    for (const Vec2 point : {edge.from, edge.halves()[0].to})
      on_it =
          on_it && std::fabs(length(squeezed(ellipse, point - ellipse.origin)) - minor) <= allowed;
  });
  return on_it ? std::optional(ellipse) : std::nullopt;
}

// For a point (x, y) along the axes a >= b, the nearest is (a^2 x / (s + a^2 - b^2), b^2 y / s),
// where s > 0 solves (a x / (s + a^2 - b^2))^2 + (b y / s)^2 = 1 (Eberly, "Distance from a point to
// an ellipse", 2013). The left side falls and is convex, so Newton's steps rise to the root.
Standing standing_by_ellipse(const Piece& ellipse, Vec2 point) {
  const double a = ellipse.size;
  const double b = ellipse.minor_radius;
  const double focal = (a - b) * (a + b);
  const Vec2 own = turned_back(point - ellipse.origin, ellipse.first);
  const double least = std::max(b * std::fabs(own.y), a * std::fabs(own.x) - focal);
  double s = 0;
  Vec2 gradient;  // at the nearest point, which is gradient times (s - b^2) away
  if (least > epsilon * b * b) {
    const auto improved = [&](double guess) {
      const double u = square(a * own.x / (guess + focal));
      const double v = square(b * own.y / guess);
      return guess + (u + v - 1) / (2 * (u / (guess + focal) + v / guess));
    };
    s = std::max(least, improved(b * b));
    for (int round = 0; round < tolerance::most_root_rounds; ++round) {
      const double next = improved(s);
      if (!(next > s)) break;
      s = next;
    }
    gradient = {own.x / (s + focal), own.y / s};
  } else {  // between the centres of curvature of its tips, two points are nearest
    gradient.x = focal > 0 ? own.x / focal : 0;
    gradient.y = std::copysign(std::sqrt(std::max(1 - square(a * gradient.x), 0.0)) / b, own.y);
  }
  const double steepness = length(gradient);
  return {.distance = (s - b * b) * steepness,
          .normal = turned(gradient / steepness, ellipse.first),
          .inset = never,
          .radius = square(a * b * steepness) * steepness};
}

}  // namespace carom::geometry
